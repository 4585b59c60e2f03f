# A slim YOLO pose model: one class, four corners, one head at stride 16.
# A 4 x 4 stem and ReLU keep the early, large feature maps cheap, which is where a CPU spends its time.
nc: 1
kpt_shape: [4, 2]
reg_max: 1
activation: nn.ReLU()

backbone:
  - [-1, 1, Conv, [32, 4, 4, 0]] # 0, stride 4
  - [-1, 1, Conv, [64, 3, 2]] # 1, stride 8
  - [-1, 1, Bottleneck, [64, True, 1, [3, 3], 0.5]]
  - [-1, 1, Conv, [96, 3, 2]] # 3, stride 16
  - [-1, 1, Bottleneck, [96, True, 1, [3, 3], 0.5]]
  - [-1, 1, Conv, [160, 3, 2]] # 5, stride 32
  - [-1, 2, C2f, [160, True]]
  - [-1, 1, SPPF, [128, 5]]

head:
  - [-1, 2, C2PSA, [128, 1.0]] # 8, attention: the other cards in view tell how large one is
  - [-1, 1, nn.Upsample, [None, 2, nearest]]
  - [[-1, 4], 1, Concat, [1]]
  - [-1, 2, C3k2, [160, False, 0.5]] # 11, stride 16
  - [[-1], 1, Pose, [nc, kpt_shape]]
