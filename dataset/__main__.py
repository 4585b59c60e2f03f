"""`python -m companion.dataset` draws the sample photos again."""

from companion.dataset.sample import JOURNEYS, PHOTOS
from companion.dataset.staging import photograph

if __name__ == "__main__":
    for seed, (name, path) in enumerate(PHOTOS.items()):
        path.write_bytes(photograph(JOURNEYS[name], rows=2, seed=seed).jpeg(quality=80))
        print(f"{path}: {path.stat().st_size // 1000} kB")
