"""`python -m companion.dataset.valley` draws the sample photos again."""

from companion.dataset.camera import View
from companion.dataset.valley import PHOTOS, TABLEAUX
from companion.dataset.valley.table import Setting, photograph

if __name__ == "__main__":
    for name, path in PHOTOS.items():
        both = len(TABLEAUX[name]) == 2
        setting = Setting(view=View(76, 2, -1, fill=0.93, size=(2400, 1800) if both else (1800, 1200)))
        face_up = "Keyhole Arch" if both else None
        shot = photograph(*TABLEAUX[name], face_up=face_up, deck=both, discards=both, setting=setting, seed=1)
        path.write_bytes(shot.jpeg(quality=80))
        print(f"{path}: {path.stat().st_size // 1000} kB")
