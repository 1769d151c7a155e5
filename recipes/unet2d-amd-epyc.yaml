# An autotune recipe. `autotune show FILE` explains it.
format: 2
model: UNet2DModel
precision: bf16-mixed

# Yours to edit. A site is a norm with its convolution; delete its line to run it stock.
# layout: nchw or nhwc. precision: fp32, bf16 or fp16.
# Optional: kernel, conv_kernel, fuse, norm_layout, norm_precision.
sites:
  down_blocks.0.resnets.0.norm1: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  down_blocks.0.resnets.0.conv1: {layout: nhwc, precision: bf16}
  down_blocks.0.resnets.0.norm2: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  down_blocks.0.resnets.0.conv2: {layout: nhwc, precision: bf16}
  down_blocks.1.resnets.0.norm1: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  down_blocks.1.resnets.0.conv1: {layout: nchw, precision: bf16}
  down_blocks.1.resnets.0.norm2: {layout: nchw, precision: bf16}
  down_blocks.1.resnets.0.conv2: {layout: nchw, precision: bf16}
  down_blocks.1.resnets.0.conv_shortcut: {layout: nchw, precision: bf16}
  down_blocks.2.resnets.0.norm1: {layout: nchw, precision: bf16}
  down_blocks.2.resnets.0.conv1: {layout: nchw, precision: bf16}
  down_blocks.2.resnets.0.norm2: {layout: nchw, precision: bf16}
  down_blocks.2.resnets.0.conv2: {layout: nchw, precision: bf16}
  mid_block.resnets.0.norm1: {layout: nchw, precision: bf16}
  mid_block.resnets.0.conv1: {layout: nchw, precision: bf16}
  mid_block.resnets.0.norm2: {layout: nchw, precision: bf16}
  mid_block.resnets.0.conv2: {layout: nchw, precision: bf16}
  mid_block.attentions.0.group_norm: {layout: nchw, precision: bf16}
  mid_block.resnets.1.norm1: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  mid_block.resnets.1.conv1: {layout: nhwc, precision: bf16}
  mid_block.resnets.1.norm2: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  mid_block.resnets.1.conv2: {layout: nhwc, precision: bf16}
  up_blocks.0.resnets.0.norm1: {layout: nchw, precision: bf16}
  up_blocks.0.resnets.0.conv1: {layout: nchw, precision: bf16}
  up_blocks.0.resnets.0.norm2: {layout: nchw, precision: bf16}
  up_blocks.0.resnets.0.conv2: {layout: nchw, precision: bf16}
  up_blocks.0.resnets.0.conv_shortcut: {layout: nchw, precision: bf16}
  up_blocks.0.resnets.1.norm1: {layout: nchw, precision: bf16}
  up_blocks.0.resnets.1.conv1: {layout: nchw, precision: bf16}
  up_blocks.0.resnets.1.norm2: {layout: nchw, precision: bf16}
  up_blocks.0.resnets.1.conv2: {layout: nchw, precision: bf16}
  up_blocks.0.resnets.1.conv_shortcut: {layout: nchw, precision: bf16}
  up_blocks.0.upsamplers.0.conv: {layout: nchw, precision: bf16}
  up_blocks.1.resnets.0.norm1: {layout: nchw, precision: bf16}
  up_blocks.1.resnets.0.conv1: {layout: nchw, precision: bf16}
  up_blocks.1.resnets.0.norm2: {layout: nchw, precision: bf16}
  up_blocks.1.resnets.0.conv2: {layout: nchw, precision: bf16}
  up_blocks.1.resnets.0.conv_shortcut: {layout: nchw, precision: bf16}
  up_blocks.1.resnets.1.norm1: {layout: nchw, precision: bf16}
  up_blocks.1.resnets.1.conv1: {layout: nchw, precision: bf16}
  up_blocks.1.resnets.1.norm2: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  up_blocks.1.resnets.1.conv2: {layout: nhwc, precision: bf16}
  up_blocks.1.resnets.1.conv_shortcut: {layout: nhwc, precision: bf16}
  up_blocks.1.upsamplers.0.conv: {layout: nhwc, precision: bf16}
  up_blocks.2.resnets.0.norm1: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  up_blocks.2.resnets.0.conv1: {layout: nhwc, precision: bf16}
  up_blocks.2.resnets.0.norm2: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  up_blocks.2.resnets.0.conv2: {layout: nhwc, precision: bf16}
  up_blocks.2.resnets.0.conv_shortcut: {layout: nhwc, precision: bf16}
  up_blocks.2.resnets.1.norm1: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  up_blocks.2.resnets.1.conv1: {layout: nhwc, precision: bf16}
  up_blocks.2.resnets.1.norm2: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  up_blocks.2.resnets.1.conv2: {layout: nhwc, precision: bf16}
  up_blocks.2.resnets.1.conv_shortcut: {layout: nhwc, precision: bf16}
  conv_norm_out: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  conv_out: {layout: nhwc, precision: bf16}

# Ops between sites that are fused or kept in NHWC. Delete a name to run those ops stock.
rewrites:
- contiguous up_blocks.1.resnets.1
- contiguous up_blocks.2.resnets.0
- contiguous up_blocks.2.resnets.1

# Where it was measured.
environment:
  device: cpu
  device_name: AMD EPYC (family 26)
  torch: 2.14.1+cu130
  threads: 2
  flags:
    instructions: AVX512
    mkldnn.enabled: 'True'
    float32_matmul_precision: highest
    deterministic_algorithms: 'False'

# What was measured, before any edit. Times are in ms, intervals at 95%.
evidence:
  status: tuned
  gain_over_stock: {value: 1.054, low: 1.022, high: 1.086}
  gain_over_best_uniform: {value: 1.054, low: 1.022, high: 1.086}
  best_uniform: uniform nchw bf16
  timings:
  - {name: stock, ms: {value: 140.8, low: 135.1, high: 146.8}, samples: 41, peak_mb: 77.51}
  - {name: uniform nchw bf16, ms: {value: 140.8, low: 135.1, high: 146.8}, samples: 41, peak_mb: 77.51}
  - {name: uniform nhwc bf16, ms: {value: 193.5, low: 165.5, high: 226.2}, samples: 3, peak_mb: 85.01}
  - {name: uniform nchw fp32, ms: {value: 246.7, low: 207.2, high: 293.6}, samples: 3, peak_mb: 122.45}
  - {name: uniform nhwc fp32, ms: {value: 280.7, low: 178.1, high: 442.6}, samples: 3, peak_mb: 137.45}
  - {name: recipe, ms: {value: 132.1, low: 125.9, high: 138.7}, samples: 41, peak_mb: 68.68}
  budget_seconds: 300.0
  tuning_seconds: 66.5
  trials: 13
  conversions:
    stock: 0
    recipe: 8
  alternatives:
    conv_in: {nchw fp32 stock: 0.414, nhwc fp32 stock: 0.47, nchw bf16 stock: 0.48, nhwc bf16 stock: 0.364}
    down_blocks.0.resnets.0.norm1: {nchw fp32 stock: 0.159, nhwc fp32 stock: 0.526, nhwc fp32 numba fused: 0.351, nchw bf16 stock: 0.218, nhwc bf16 numba fused: 0.353, nhwc bf16 stock: 'slow: about 3.6 ms, far behind the best choice'}
    down_blocks.0.resnets.0.conv1: {nchw fp32 stock: 6.27, nhwc fp32 stock: 4.9, nchw bf16 stock: 3.48, nhwc bf16 stock: 2.96}
    down_blocks.0.resnets.0.norm2: {nchw fp32 stock: 0.159, nhwc fp32 stock: 0.526, nhwc fp32 numba fused: 0.351, nchw bf16 stock: 0.218, nhwc bf16 numba fused: 0.353, nhwc bf16 stock: 'slow: about 3.6 ms, far behind the best choice'}
    down_blocks.0.resnets.0.conv2: {nchw fp32 stock: 6.27, nhwc fp32 stock: 4.9, nchw bf16 stock: 3.48, nhwc bf16 stock: 2.96}
    down_blocks.0.downsamplers.0.conv: {nchw fp32 stock: 2.36, nhwc fp32 stock: 1.85, nchw bf16 stock: 1.82, nhwc bf16 stock: 1.19}
    down_blocks.1.resnets.0.norm1: {nchw fp32 stock: 0.0907, nhwc fp32 stock: 0.248, nhwc fp32 numba fused: 0.13, nchw bf16 stock: 0.0944, nhwc bf16 numba fused: 0.155, nhwc bf16 stock: 'slow: about 0.485 ms, far behind the best choice'}
    down_blocks.1.resnets.0.conv1: {nchw fp32 stock: 3.46, nhwc fp32 stock: 3.21, nchw bf16 stock: 2.1, nhwc bf16 stock: 2.06}
    down_blocks.1.resnets.0.norm2: {nchw fp32 stock: 0.132, nhwc fp32 stock: 0.274, nhwc fp32 numba fused: 0.162, nchw bf16 stock: 0.141, nhwc bf16 numba fused: 0.236, nhwc bf16 stock: 'slow: about 0.97 ms, far behind the best choice'}
    down_blocks.1.resnets.0.conv2: {nchw fp32 stock: 5.76, nhwc fp32 stock: 4.8, nchw bf16 stock: 2.85, nhwc bf16 stock: 2.89}
    down_blocks.1.resnets.0.conv_shortcut: {nchw fp32 stock: 0.629, nhwc fp32 stock: 0.5, nhwc fp32 matmul: 0.733, nchw bf16 stock: 0.589, nhwc bf16 stock: 0.348, nhwc bf16 matmul: 0.338}
    down_blocks.1.downsamplers.0.conv: {nchw fp32 stock: 2.41, nhwc fp32 stock: 2.19, nchw bf16 stock: 1.62, nhwc bf16 stock: 1.36}
    down_blocks.2.resnets.0.norm1: {nchw fp32 stock: 0.0448, nhwc fp32 stock: 0.0919, nhwc fp32 numba fused: 0.124, nchw bf16 stock: 0.051, nhwc bf16 numba fused: 0.0876, nhwc bf16 stock: 'slow: about 0.242 ms, far behind the best choice'}
    down_blocks.2.resnets.0.conv1: {nchw fp32 stock: 1.54, nhwc fp32 stock: 1.53, nchw bf16 stock: 1.04, nhwc bf16 stock: 1.24}
    down_blocks.2.resnets.0.norm2: {nchw fp32 stock: 0.0448, nhwc fp32 stock: 0.0919, nhwc fp32 numba fused: 0.124, nchw bf16 stock: 0.051, nhwc bf16 numba fused: 0.0876, nhwc bf16 stock: 'slow: about 0.242 ms, far behind the best choice'}
    down_blocks.2.resnets.0.conv2: {nchw fp32 stock: 1.54, nhwc fp32 stock: 1.53, nchw bf16 stock: 1.04, nhwc bf16 stock: 1.24}
    mid_block.resnets.0.norm1: {nchw fp32 stock: 0.0448, nhwc fp32 stock: 0.0919, nhwc fp32 numba fused: 0.124, nchw bf16 stock: 0.051, nhwc bf16 numba fused: 0.0876, nhwc bf16 stock: 'slow: about 0.242 ms, far behind the best choice'}
    mid_block.resnets.0.conv1: {nchw fp32 stock: 1.54, nhwc fp32 stock: 1.53, nchw bf16 stock: 1.04, nhwc bf16 stock: 1.24}
    mid_block.resnets.0.norm2: {nchw fp32 stock: 0.0448, nhwc fp32 stock: 0.0919, nhwc fp32 numba fused: 0.124, nchw bf16 stock: 0.051, nhwc bf16 numba fused: 0.0876, nhwc bf16 stock: 'slow: about 0.242 ms, far behind the best choice'}
    mid_block.resnets.0.conv2: {nchw fp32 stock: 1.54, nhwc fp32 stock: 1.53, nchw bf16 stock: 1.04, nhwc bf16 stock: 1.24}
    mid_block.attentions.0.group_norm: {nchw fp32 stock: 0.0446, nchw bf16 stock: 0.0507}
    mid_block.resnets.1.norm1: {nchw fp32 stock: 0.043, nhwc fp32 stock: 0.0875, nhwc fp32 numba fused: 0.0816, nchw bf16 stock: 0.0499, nhwc bf16 numba fused: 0.0982, nhwc bf16 stock: 'slow: about 0.242 ms, far behind the best choice'}
    mid_block.resnets.1.conv1: {nchw fp32 stock: 1.59, nhwc fp32 stock: 1.5, nchw bf16 stock: 1.07, nhwc bf16 stock: 1.08}
    mid_block.resnets.1.norm2: {nchw fp32 stock: 0.043, nhwc fp32 stock: 0.0875, nhwc fp32 numba fused: 0.0816, nchw bf16 stock: 0.0499, nhwc bf16 numba fused: 0.0982, nhwc bf16 stock: 'slow: about 0.242 ms, far behind the best choice'}
    mid_block.resnets.1.conv2: {nchw fp32 stock: 1.59, nhwc fp32 stock: 1.5, nchw bf16 stock: 1.07, nhwc bf16 stock: 1.08}
    up_blocks.0.resnets.0.norm1: {nchw fp32 stock: 0.0683, nhwc fp32 stock: 0.12, nhwc fp32 numba fused: 0.119, nchw bf16 stock: 0.0747, nhwc bf16 numba fused: 0.141, nhwc bf16 stock: 'slow: about 0.485 ms, far behind the best choice'}
    up_blocks.0.resnets.0.conv1: {nchw fp32 stock: 3.54, nhwc fp32 stock: 3.63, nchw bf16 stock: 2.46, nhwc bf16 stock: 2.71}
    up_blocks.0.resnets.0.norm2: {nchw fp32 stock: 0.0448, nhwc fp32 stock: 0.0919, nhwc fp32 numba fused: 0.124, nchw bf16 stock: 0.051, nhwc bf16 numba fused: 0.0876, nhwc bf16 stock: 'slow: about 0.242 ms, far behind the best choice'}
    up_blocks.0.resnets.0.conv2: {nchw fp32 stock: 1.54, nhwc fp32 stock: 1.53, nchw bf16 stock: 1.04, nhwc bf16 stock: 1.24}
    up_blocks.0.resnets.0.conv_shortcut: {nchw fp32 stock: 0.566, nhwc fp32 stock: 0.49, nhwc fp32 matmul: 0.691, nchw bf16 stock: 0.502, nhwc bf16 stock: 0.407, nhwc bf16 matmul: 0.396}
    up_blocks.0.resnets.1.norm1: {nchw fp32 stock: 0.0683, nhwc fp32 stock: 0.12, nhwc fp32 numba fused: 0.119, nchw bf16 stock: 0.0747, nhwc bf16 numba fused: 0.141, nhwc bf16 stock: 'slow: about 0.485 ms, far behind the best choice'}
    up_blocks.0.resnets.1.conv1: {nchw fp32 stock: 3.54, nhwc fp32 stock: 3.63, nchw bf16 stock: 2.46, nhwc bf16 stock: 2.71}
    up_blocks.0.resnets.1.norm2: {nchw fp32 stock: 0.0448, nhwc fp32 stock: 0.0919, nhwc fp32 numba fused: 0.124, nchw bf16 stock: 0.051, nhwc bf16 numba fused: 0.0876, nhwc bf16 stock: 'slow: about 0.242 ms, far behind the best choice'}
    up_blocks.0.resnets.1.conv2: {nchw fp32 stock: 1.54, nhwc fp32 stock: 1.53, nchw bf16 stock: 1.04, nhwc bf16 stock: 1.24}
    up_blocks.0.resnets.1.conv_shortcut: {nchw fp32 stock: 0.566, nhwc fp32 stock: 0.49, nhwc fp32 matmul: 0.691, nchw bf16 stock: 0.502, nhwc bf16 stock: 0.407, nhwc bf16 matmul: 0.396}
    up_blocks.0.upsamplers.0.conv: {nchw fp32 stock: 5.76, nhwc fp32 stock: 4.8, nchw bf16 stock: 2.85, nhwc bf16 stock: 2.89}
    up_blocks.1.resnets.0.norm1: {nchw fp32 stock: 0.225, nhwc fp32 stock: 0.491, nhwc fp32 numba fused: 0.317, nchw bf16 stock: 0.201, nhwc bf16 numba fused: 0.286, nhwc bf16 stock: 'slow: about 1.94 ms, far behind the best choice'}
    up_blocks.1.resnets.0.conv1: {nchw fp32 stock: 10.5, nhwc fp32 stock: 9.99, nchw bf16 stock: 5.97, nhwc bf16 stock: 6.27}
    up_blocks.1.resnets.0.norm2: {nchw fp32 stock: 0.132, nhwc fp32 stock: 0.274, nhwc fp32 numba fused: 0.162, nchw bf16 stock: 0.141, nhwc bf16 numba fused: 0.236, nhwc bf16 stock: 'slow: about 0.97 ms, far behind the best choice'}
    up_blocks.1.resnets.0.conv2: {nchw fp32 stock: 5.76, nhwc fp32 stock: 4.8, nchw bf16 stock: 2.85, nhwc bf16 stock: 2.89}
    up_blocks.1.resnets.0.conv_shortcut: {nchw fp32 stock: 1.8, nhwc fp32 stock: 1.5, nhwc fp32 matmul: 2.66, nchw bf16 stock: 1.16, nhwc bf16 stock: 0.764, nhwc bf16 matmul: 0.773}
    up_blocks.1.resnets.1.norm1: {nchw fp32 stock: 0.169, nhwc fp32 stock: 0.303, nhwc fp32 numba fused: 0.28, nchw bf16 stock: 0.182, nhwc bf16 numba fused: 0.282, nhwc bf16 stock: 'slow: about 1.45 ms, far behind the best choice'}
    up_blocks.1.resnets.1.conv1: {nchw fp32 stock: 7.87, nhwc fp32 stock: 7.07, nchw bf16 stock: 4.18, nhwc bf16 stock: 4.28}
    up_blocks.1.resnets.1.norm2: {nchw fp32 stock: 0.132, nhwc fp32 stock: 0.274, nhwc fp32 numba fused: 0.162, nchw bf16 stock: 0.141, nhwc bf16 numba fused: 0.236, nhwc bf16 stock: 'slow: about 0.97 ms, far behind the best choice'}
    up_blocks.1.resnets.1.conv2: {nchw fp32 stock: 5.76, nhwc fp32 stock: 4.8, nchw bf16 stock: 2.85, nhwc bf16 stock: 2.89}
    up_blocks.1.resnets.1.conv_shortcut: {nchw fp32 stock: 1.31, nhwc fp32 stock: 1.13, nhwc fp32 matmul: 2.04, nchw bf16 stock: 1.15, nhwc bf16 stock: 0.631, nhwc bf16 matmul: 0.631}
    up_blocks.1.upsamplers.0.conv: {nchw fp32 stock: 25.0, nhwc fp32 stock: 20.1, nchw bf16 stock: 11.0, nhwc bf16 stock: 10.4}
    up_blocks.2.resnets.0.norm1: {nchw fp32 stock: 0.714, nhwc fp32 stock: 0.873, nhwc fp32 numba fused: 2.29, nchw bf16 stock: 0.605, nhwc bf16 numba fused: 0.973, nhwc bf16 stock: 'slow: about 4.6 ms, far behind the best choice'}
    up_blocks.2.resnets.0.conv1: {nchw fp32 stock: 22.9, nhwc fp32 stock: 15.6, nchw bf16 stock: 8.84, nhwc bf16 stock: 8.38}
    up_blocks.2.resnets.0.norm2: {nchw fp32 stock: 0.159, nhwc fp32 stock: 0.526, nhwc fp32 numba fused: 0.351, nchw bf16 stock: 0.218, nhwc bf16 numba fused: 0.353, nhwc bf16 stock: 'slow: about 3.6 ms, far behind the best choice'}
    up_blocks.2.resnets.0.conv2: {nchw fp32 stock: 6.27, nhwc fp32 stock: 4.9, nchw bf16 stock: 3.48, nhwc bf16 stock: 2.96}
    up_blocks.2.resnets.0.conv_shortcut: {nchw fp32 stock: 3.35, nhwc fp32 stock: 2.12, nhwc fp32 matmul: 5.56, nchw bf16 stock: 2.17, nhwc bf16 stock: 1.21, nhwc bf16 matmul: 1.5}
    up_blocks.2.resnets.1.norm1: {nchw fp32 stock: 0.367, nhwc fp32 stock: 0.701, nhwc fp32 numba fused: 0.617, nchw bf16 stock: 0.384, nhwc bf16 numba fused: 0.62, nhwc bf16 stock: 'slow: about 3.88 ms, far behind the best choice'}
    up_blocks.2.resnets.1.conv1: {nchw fp32 stock: 11.4, nhwc fp32 stock: 10.3, nchw bf16 stock: 6.1, nhwc bf16 stock: 5.37}
    up_blocks.2.resnets.1.norm2: {nchw fp32 stock: 0.159, nhwc fp32 stock: 0.526, nhwc fp32 numba fused: 0.351, nchw bf16 stock: 0.218, nhwc bf16 numba fused: 0.353, nhwc bf16 stock: 'slow: about 3.6 ms, far behind the best choice'}
    up_blocks.2.resnets.1.conv2: {nchw fp32 stock: 6.27, nhwc fp32 stock: 4.9, nchw bf16 stock: 3.48, nhwc bf16 stock: 2.96}
    up_blocks.2.resnets.1.conv_shortcut: {nchw fp32 stock: 2.04, nhwc fp32 stock: 1.4, nhwc fp32 matmul: 2.73, nchw bf16 stock: 1.66, nhwc bf16 stock: 0.791, nhwc bf16 matmul: 0.867}
    conv_norm_out: {nchw fp32 stock: 0.159, nhwc fp32 stock: 0.526, nhwc fp32 numba fused: 0.351, nchw bf16 stock: 0.218, nhwc bf16 numba fused: 0.353, nhwc bf16 stock: 'slow: about 3.6 ms, far behind the best choice'}
    conv_out: {nchw fp32 stock: 2.01, nhwc fp32 stock: 1.51, nchw bf16 stock: 1.42, nhwc bf16 stock: 0.915}

# What was seen of the model. Not for editing.
trace:
  layers:
    conv_in: {site: down_blocks.0.resnets.0.norm1, kind: conv, signature: '3 to 64, 3x3', shapes: [8x3x32x32], training: true, autocast: bf16, takes: nchw fp32, runs: nchw bf16, gives: nchw bf16, reads: 0, writes: 1}
    down_blocks.0.resnets.0.norm1: {site: down_blocks.0.resnets.0.norm1, kind: group, signature: 64 channels in 32 groups, shapes: [8x64x32x32], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 1, writes: 2, conv: conv_in, activation: silu}
    down_blocks.0.resnets.0.conv1: {site: down_blocks.0.resnets.0.conv1, kind: conv, signature: '64 to 64, 3x3', shapes: [8x64x32x32], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 2, writes: 3}
    down_blocks.0.resnets.0.norm2: {site: down_blocks.0.resnets.0.norm2, kind: group, signature: 64 channels in 32 groups, shapes: [8x64x32x32], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 3, writes: 4, activation: silu}
    down_blocks.0.resnets.0.conv2: {site: down_blocks.0.resnets.0.conv2, kind: conv, signature: '64 to 64, 3x3', shapes: [8x64x32x32], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 4, writes: 1}
    down_blocks.0.downsamplers.0.conv: {site: down_blocks.1.resnets.0.norm1, kind: conv, signature: '64 to 64, 3x3', shapes: [8x64x32x32], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 1, writes: 5}
    down_blocks.1.resnets.0.norm1: {site: down_blocks.1.resnets.0.norm1, kind: group, signature: 64 channels in 32 groups, shapes: [8x64x16x16], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 5, writes: 6, conv: down_blocks.0.downsamplers.0.conv, activation: silu}
    down_blocks.1.resnets.0.conv1: {site: down_blocks.1.resnets.0.conv1, kind: conv, signature: '64 to 128, 3x3', shapes: [8x64x16x16], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 6, writes: 7}
    down_blocks.1.resnets.0.norm2: {site: down_blocks.1.resnets.0.norm2, kind: group, signature: 128 channels in 32 groups, shapes: [8x128x16x16], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 7, writes: 8, activation: silu}
    down_blocks.1.resnets.0.conv2: {site: down_blocks.1.resnets.0.conv2, kind: conv, signature: '128 to 128, 3x3', shapes: [8x128x16x16], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 8, writes: 9}
    down_blocks.1.resnets.0.conv_shortcut: {site: down_blocks.1.resnets.0.conv_shortcut, kind: conv, signature: '64 to 128, 1x1', shapes: [8x64x16x16], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 5, writes: 9}
    down_blocks.1.downsamplers.0.conv: {site: down_blocks.2.resnets.0.norm1, kind: conv, signature: '128 to 128, 3x3', shapes: [8x128x16x16], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 9, writes: 10}
    down_blocks.2.resnets.0.norm1: {site: down_blocks.2.resnets.0.norm1, kind: group, signature: 128 channels in 32 groups, shapes: [8x128x8x8], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 10, writes: 11, conv: down_blocks.1.downsamplers.0.conv, activation: silu}
    down_blocks.2.resnets.0.conv1: {site: down_blocks.2.resnets.0.conv1, kind: conv, signature: '128 to 128, 3x3', shapes: [8x128x8x8], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 11, writes: 12}
    down_blocks.2.resnets.0.norm2: {site: down_blocks.2.resnets.0.norm2, kind: group, signature: 128 channels in 32 groups, shapes: [8x128x8x8], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 12, writes: 13, activation: silu}
    down_blocks.2.resnets.0.conv2: {site: down_blocks.2.resnets.0.conv2, kind: conv, signature: '128 to 128, 3x3', shapes: [8x128x8x8], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 13, writes: 10}
    mid_block.resnets.0.norm1: {site: mid_block.resnets.0.norm1, kind: group, signature: 128 channels in 32 groups, shapes: [8x128x8x8], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 10, writes: 14, activation: silu}
    mid_block.resnets.0.conv1: {site: mid_block.resnets.0.conv1, kind: conv, signature: '128 to 128, 3x3', shapes: [8x128x8x8], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 14, writes: 15}
    mid_block.resnets.0.norm2: {site: mid_block.resnets.0.norm2, kind: group, signature: 128 channels in 32 groups, shapes: [8x128x8x8], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 15, writes: 16, activation: silu}
    mid_block.resnets.0.conv2: {site: mid_block.resnets.0.conv2, kind: conv, signature: '128 to 128, 3x3', shapes: [8x128x8x8], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 16, writes: 10}
    mid_block.attentions.0.group_norm: {site: mid_block.attentions.0.group_norm, kind: group, signature: 128 channels in 32 groups, shapes: [8x128x64], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 10, writes: 17}
    mid_block.resnets.1.norm1: {site: mid_block.resnets.1.norm1, kind: group, signature: 128 channels in 32 groups, shapes: [8x128x8x8], training: true, autocast: bf16, takes: nhwc bf16, runs: nhwc bf16, gives: nhwc bf16, reads: 10, writes: 18, activation: silu}
    mid_block.resnets.1.conv1: {site: mid_block.resnets.1.conv1, kind: conv, signature: '128 to 128, 3x3', shapes: [8x128x8x8], training: true, autocast: bf16, takes: nhwc bf16, runs: nhwc bf16, gives: nhwc bf16, reads: 18, writes: 19}
    mid_block.resnets.1.norm2: {site: mid_block.resnets.1.norm2, kind: group, signature: 128 channels in 32 groups, shapes: [8x128x8x8], training: true, autocast: bf16, takes: nhwc bf16, runs: nhwc bf16, gives: nhwc bf16, reads: 19, writes: 20, activation: silu}
    mid_block.resnets.1.conv2: {site: mid_block.resnets.1.conv2, kind: conv, signature: '128 to 128, 3x3', shapes: [8x128x8x8], training: true, autocast: bf16, takes: nhwc bf16, runs: nhwc bf16, gives: nhwc bf16, reads: 20, writes: 10}
    up_blocks.0.resnets.0.norm1: {site: up_blocks.0.resnets.0.norm1, kind: group, signature: 256 channels in 32 groups, shapes: [8x256x8x8], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 10, writes: 21, activation: silu}
    up_blocks.0.resnets.0.conv1: {site: up_blocks.0.resnets.0.conv1, kind: conv, signature: '256 to 128, 3x3', shapes: [8x256x8x8], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 21, writes: 22}
    up_blocks.0.resnets.0.norm2: {site: up_blocks.0.resnets.0.norm2, kind: group, signature: 128 channels in 32 groups, shapes: [8x128x8x8], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 22, writes: 23, activation: silu}
    up_blocks.0.resnets.0.conv2: {site: up_blocks.0.resnets.0.conv2, kind: conv, signature: '128 to 128, 3x3', shapes: [8x128x8x8], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 23, writes: 10}
    up_blocks.0.resnets.0.conv_shortcut: {site: up_blocks.0.resnets.0.conv_shortcut, kind: conv, signature: '256 to 128, 1x1', shapes: [8x256x8x8], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 10, writes: 10}
    up_blocks.0.resnets.1.norm1: {site: up_blocks.0.resnets.1.norm1, kind: group, signature: 256 channels in 32 groups, shapes: [8x256x8x8], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 10, writes: 24, activation: silu}
    up_blocks.0.resnets.1.conv1: {site: up_blocks.0.resnets.1.conv1, kind: conv, signature: '256 to 128, 3x3', shapes: [8x256x8x8], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 24, writes: 25}
    up_blocks.0.resnets.1.norm2: {site: up_blocks.0.resnets.1.norm2, kind: group, signature: 128 channels in 32 groups, shapes: [8x128x8x8], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 25, writes: 26, activation: silu}
    up_blocks.0.resnets.1.conv2: {site: up_blocks.0.resnets.1.conv2, kind: conv, signature: '128 to 128, 3x3', shapes: [8x128x8x8], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 26, writes: 27}
    up_blocks.0.resnets.1.conv_shortcut: {site: up_blocks.0.resnets.1.conv_shortcut, kind: conv, signature: '256 to 128, 1x1', shapes: [8x256x8x8], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 10, writes: 27}
    up_blocks.0.upsamplers.0.conv: {site: up_blocks.0.upsamplers.0.conv, kind: conv, signature: '128 to 128, 3x3', shapes: [8x128x16x16], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 27, writes: 9}
    up_blocks.1.resnets.0.norm1: {site: up_blocks.1.resnets.0.norm1, kind: group, signature: 256 channels in 32 groups, shapes: [8x256x16x16], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 9, writes: 28, activation: silu}
    up_blocks.1.resnets.0.conv1: {site: up_blocks.1.resnets.0.conv1, kind: conv, signature: '256 to 128, 3x3', shapes: [8x256x16x16], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 28, writes: 29}
    up_blocks.1.resnets.0.norm2: {site: up_blocks.1.resnets.0.norm2, kind: group, signature: 128 channels in 32 groups, shapes: [8x128x16x16], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 29, writes: 30, activation: silu}
    up_blocks.1.resnets.0.conv2: {site: up_blocks.1.resnets.0.conv2, kind: conv, signature: '128 to 128, 3x3', shapes: [8x128x16x16], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 30, writes: 5}
    up_blocks.1.resnets.0.conv_shortcut: {site: up_blocks.1.resnets.0.conv_shortcut, kind: conv, signature: '256 to 128, 1x1', shapes: [8x256x16x16], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 9, writes: 5}
    up_blocks.1.resnets.1.norm1: {site: up_blocks.1.resnets.1.norm1, kind: group, signature: 192 channels in 32 groups, shapes: [8x192x16x16], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 5, writes: 31, activation: silu}
    up_blocks.1.resnets.1.conv1: {site: up_blocks.1.resnets.1.conv1, kind: conv, signature: '192 to 128, 3x3', shapes: [8x192x16x16], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 31, writes: 32}
    up_blocks.1.resnets.1.norm2: {site: up_blocks.1.resnets.1.norm2, kind: group, signature: 128 channels in 32 groups, shapes: [8x128x16x16], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 32, writes: 33, activation: silu}
    up_blocks.1.resnets.1.conv2: {site: up_blocks.1.resnets.1.conv2, kind: conv, signature: '128 to 128, 3x3', shapes: [8x128x16x16], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 33, writes: 34}
    up_blocks.1.resnets.1.conv_shortcut: {site: up_blocks.1.resnets.1.conv_shortcut, kind: conv, signature: '192 to 128, 1x1', shapes: [8x192x16x16], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 5, writes: 34}
    up_blocks.1.upsamplers.0.conv: {site: up_blocks.1.upsamplers.0.conv, kind: conv, signature: '128 to 128, 3x3', shapes: [8x128x32x32], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 34, writes: 1}
    up_blocks.2.resnets.0.norm1: {site: up_blocks.2.resnets.0.norm1, kind: group, signature: 192 channels in 32 groups, shapes: [8x192x32x32], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 1, writes: 35, activation: silu}
    up_blocks.2.resnets.0.conv1: {site: up_blocks.2.resnets.0.conv1, kind: conv, signature: '192 to 64, 3x3', shapes: [8x192x32x32], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 35, writes: 36}
    up_blocks.2.resnets.0.norm2: {site: up_blocks.2.resnets.0.norm2, kind: group, signature: 64 channels in 32 groups, shapes: [8x64x32x32], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 36, writes: 37, activation: silu}
    up_blocks.2.resnets.0.conv2: {site: up_blocks.2.resnets.0.conv2, kind: conv, signature: '64 to 64, 3x3', shapes: [8x64x32x32], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 37, writes: 1}
    up_blocks.2.resnets.0.conv_shortcut: {site: up_blocks.2.resnets.0.conv_shortcut, kind: conv, signature: '192 to 64, 1x1', shapes: [8x192x32x32], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 1, writes: 1}
    up_blocks.2.resnets.1.norm1: {site: up_blocks.2.resnets.1.norm1, kind: group, signature: 128 channels in 32 groups, shapes: [8x128x32x32], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 1, writes: 38, activation: silu}
    up_blocks.2.resnets.1.conv1: {site: up_blocks.2.resnets.1.conv1, kind: conv, signature: '128 to 64, 3x3', shapes: [8x128x32x32], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 38, writes: 39}
    up_blocks.2.resnets.1.norm2: {site: up_blocks.2.resnets.1.norm2, kind: group, signature: 64 channels in 32 groups, shapes: [8x64x32x32], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 39, writes: 40, activation: silu}
    up_blocks.2.resnets.1.conv2: {site: up_blocks.2.resnets.1.conv2, kind: conv, signature: '64 to 64, 3x3', shapes: [8x64x32x32], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 40, writes: 41}
    up_blocks.2.resnets.1.conv_shortcut: {site: up_blocks.2.resnets.1.conv_shortcut, kind: conv, signature: '128 to 64, 1x1', shapes: [8x128x32x32], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 1, writes: 41}
    conv_norm_out: {site: conv_norm_out, kind: group, signature: 64 channels in 32 groups, shapes: [8x64x32x32], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 41, writes: 42, activation: silu}
    conv_out: {site: conv_out, kind: conv, signature: '64 to 3, 3x3', shapes: [8x64x32x32], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 42, writes: 43}
  networks:
  - {module: '', training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: ['8x3x32x32, 8']}
  - {module: down_blocks.0, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16, nchw bf16, nchw bf16], ranks: [4, 4, 4], weights: fp32, inputs: ['8x64x32x32, 8x256'], inner: true}
  - {module: down_blocks.0.resnets.0, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: ['8x64x32x32, 8x256'], inner: true}
  - {module: down_blocks.0.downsamplers.0, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [8x64x32x32], inner: true}
  - {module: down_blocks.1, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16, nchw bf16, nchw bf16], ranks: [4, 4, 4], weights: fp32, inputs: ['8x64x16x16, 8x256'], inner: true}
  - {module: down_blocks.1.resnets.0, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: ['8x64x16x16, 8x256'], inner: true}
  - {module: down_blocks.1.downsamplers.0, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [8x128x16x16], inner: true}
  - {module: down_blocks.2, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16, nchw bf16], ranks: [4, 4], weights: fp32, inputs: ['8x128x8x8, 8x256'], inner: true}
  - {module: down_blocks.2.resnets.0, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: ['8x128x8x8, 8x256'], inner: true}
  - {module: mid_block, training: true, autocast: bf16, layout: nhwc, returns: [nhwc bf16], ranks: [4], weights: fp32, inputs: ['8x128x8x8, 8x256'], inner: true}
  - {module: mid_block.resnets.0, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: ['8x128x8x8, 8x256'], inner: true}
  - {module: mid_block.attentions.0, training: true, autocast: bf16, layout: nhwc, returns: [nhwc bf16], ranks: [4], weights: fp32, inputs: ['8x128x8x8, 8x256'], inner: true}
  - {module: mid_block.resnets.1, training: true, autocast: bf16, layout: nhwc, returns: [nhwc bf16], ranks: [4], weights: fp32, inputs: ['8x128x8x8, 8x256'], inner: true}
  - {module: up_blocks.0, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: ['8x128x8x8, 8x128x8x8, 8x128x8x8, 8x256'], inner: true}
  - {module: up_blocks.0.resnets.0, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: ['8x256x8x8, 8x256'], inner: true}
  - {module: up_blocks.0.resnets.1, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: ['8x256x8x8, 8x256'], inner: true}
  - {module: up_blocks.0.upsamplers.0, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [8x128x8x8], inner: true}
  - {module: up_blocks.1, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: ['8x128x16x16, 8x64x16x16, 8x128x16x16, 8x256'], inner: true}
  - {module: up_blocks.1.resnets.0, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: ['8x256x16x16, 8x256'], inner: true}
  - {module: up_blocks.1.resnets.1, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: ['8x192x16x16, 8x256'], inner: true}
  - {module: up_blocks.1.upsamplers.0, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [8x128x16x16], inner: true}
  - {module: up_blocks.2, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: ['8x128x32x32, 8x64x32x32, 8x64x32x32, 8x256'], inner: true}
  - {module: up_blocks.2.resnets.0, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: ['8x192x32x32, 8x256'], inner: true}
  - {module: up_blocks.2.resnets.1, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: ['8x128x32x32, 8x256'], inner: true}
  rewrites:
    bias down_blocks.0.resnets.0: {kind: bias, module: down_blocks.0.resnets.0, layers: [down_blocks.0.resnets.0.conv1, down_blocks.0.resnets.0.norm2]}
    'bias down_blocks.0.resnets.0 #2': {kind: bias, module: down_blocks.0.resnets.0, layers: [down_blocks.0.resnets.0.conv2]}
    bias down_blocks.1.resnets.0: {kind: bias, module: down_blocks.1.resnets.0, layers: [down_blocks.1.resnets.0.conv1, down_blocks.1.resnets.0.norm2]}
    'bias down_blocks.1.resnets.0 #2': {kind: bias, module: down_blocks.1.resnets.0, layers: [down_blocks.1.resnets.0.conv2]}
    'bias down_blocks.1.resnets.0 #3': {kind: bias, module: down_blocks.1.resnets.0, layers: [down_blocks.1.resnets.0.conv_shortcut]}
    bias down_blocks.2.resnets.0: {kind: bias, module: down_blocks.2.resnets.0, layers: [down_blocks.2.resnets.0.conv1, down_blocks.2.resnets.0.norm2]}
    'bias down_blocks.2.resnets.0 #2': {kind: bias, module: down_blocks.2.resnets.0, layers: [down_blocks.2.resnets.0.conv2]}
    bias mid_block.resnets.0: {kind: bias, module: mid_block.resnets.0, layers: [mid_block.resnets.0.conv1, mid_block.resnets.0.norm2]}
    'bias mid_block.resnets.0 #2': {kind: bias, module: mid_block.resnets.0, layers: [mid_block.resnets.0.conv2]}
    bias mid_block.resnets.1: {kind: bias, module: mid_block.resnets.1, layers: [mid_block.resnets.1.conv1, mid_block.resnets.1.norm2]}
    'bias mid_block.resnets.1 #2': {kind: bias, module: mid_block.resnets.1, layers: [mid_block.resnets.1.conv2]}
    bias up_blocks.0.resnets.0: {kind: bias, module: up_blocks.0.resnets.0, layers: [up_blocks.0.resnets.0.conv1, up_blocks.0.resnets.0.norm2]}
    'bias up_blocks.0.resnets.0 #2': {kind: bias, module: up_blocks.0.resnets.0, layers: [up_blocks.0.resnets.0.conv2]}
    'bias up_blocks.0.resnets.0 #3': {kind: bias, module: up_blocks.0.resnets.0, layers: [up_blocks.0.resnets.0.conv_shortcut]}
    bias up_blocks.0.resnets.1: {kind: bias, module: up_blocks.0.resnets.1, layers: [up_blocks.0.resnets.1.conv1, up_blocks.0.resnets.1.norm2]}
    'bias up_blocks.0.resnets.1 #2': {kind: bias, module: up_blocks.0.resnets.1, layers: [up_blocks.0.resnets.1.conv2]}
    'bias up_blocks.0.resnets.1 #3': {kind: bias, module: up_blocks.0.resnets.1, layers: [up_blocks.0.resnets.1.conv_shortcut]}
    bias up_blocks.1.resnets.0: {kind: bias, module: up_blocks.1.resnets.0, layers: [up_blocks.1.resnets.0.conv1, up_blocks.1.resnets.0.norm2]}
    'bias up_blocks.1.resnets.0 #2': {kind: bias, module: up_blocks.1.resnets.0, layers: [up_blocks.1.resnets.0.conv2]}
    'bias up_blocks.1.resnets.0 #3': {kind: bias, module: up_blocks.1.resnets.0, layers: [up_blocks.1.resnets.0.conv_shortcut]}
    bias up_blocks.1.resnets.1: {kind: bias, module: up_blocks.1.resnets.1, layers: [up_blocks.1.resnets.1.conv1, up_blocks.1.resnets.1.norm2]}
    'bias up_blocks.1.resnets.1 #2': {kind: bias, module: up_blocks.1.resnets.1, layers: [up_blocks.1.resnets.1.conv2]}
    'bias up_blocks.1.resnets.1 #3': {kind: bias, module: up_blocks.1.resnets.1, layers: [up_blocks.1.resnets.1.conv_shortcut]}
    bias up_blocks.2.resnets.0: {kind: bias, module: up_blocks.2.resnets.0, layers: [up_blocks.2.resnets.0.conv1, up_blocks.2.resnets.0.norm2]}
    'bias up_blocks.2.resnets.0 #2': {kind: bias, module: up_blocks.2.resnets.0, layers: [up_blocks.2.resnets.0.conv2]}
    'bias up_blocks.2.resnets.0 #3': {kind: bias, module: up_blocks.2.resnets.0, layers: [up_blocks.2.resnets.0.conv_shortcut]}
    bias up_blocks.2.resnets.1: {kind: bias, module: up_blocks.2.resnets.1, layers: [up_blocks.2.resnets.1.conv1, up_blocks.2.resnets.1.norm2]}
    'bias up_blocks.2.resnets.1 #2': {kind: bias, module: up_blocks.2.resnets.1, layers: [up_blocks.2.resnets.1.conv2]}
    'bias up_blocks.2.resnets.1 #3': {kind: bias, module: up_blocks.2.resnets.1, layers: [up_blocks.2.resnets.1.conv_shortcut]}
    interpolate up_blocks.0.upsamplers.0: {kind: interpolate, module: up_blocks.0.upsamplers.0, layers: [up_blocks.0.resnets.1.conv_shortcut], settings: {channels: [128]}}
    interpolate up_blocks.1.upsamplers.0: {kind: interpolate, module: up_blocks.1.upsamplers.0, layers: [up_blocks.1.resnets.1.conv_shortcut], settings: {channels: [128]}}
    contiguous down_blocks.1.resnets.0: {kind: contiguous, module: down_blocks.1.resnets.0, layers: [down_blocks.0.downsamplers.0.conv, down_blocks.1.resnets.0.conv_shortcut, up_blocks.1.resnets.1.norm1, up_blocks.1.resnets.1.conv_shortcut], settings: {channels: [64], growth: 3}}
    contiguous up_blocks.0.resnets.0: {kind: contiguous, module: up_blocks.0.resnets.0, layers: [mid_block.resnets.1.conv2, up_blocks.0.resnets.0.conv_shortcut], settings: {channels: [256], growth: 1}}
    contiguous up_blocks.0.resnets.1: {kind: contiguous, module: up_blocks.0.resnets.1, layers: [down_blocks.1.downsamplers.0.conv, up_blocks.0.resnets.1.conv_shortcut], settings: {channels: [256], growth: 1}}
    contiguous up_blocks.1.resnets.0: {kind: contiguous, module: up_blocks.1.resnets.0, layers: [up_blocks.0.upsamplers.0.conv, up_blocks.1.resnets.0.conv_shortcut], settings: {channels: [256], growth: 1}}
    contiguous up_blocks.1.resnets.1: {kind: contiguous, module: up_blocks.1.resnets.1, layers: [down_blocks.0.downsamplers.0.conv, up_blocks.1.resnets.1.conv_shortcut], settings: {channels: [192], growth: 1}}
    contiguous up_blocks.2.resnets.0: {kind: contiguous, module: up_blocks.2.resnets.0, layers: [up_blocks.1.upsamplers.0.conv, up_blocks.2.resnets.0.conv_shortcut], settings: {channels: [192], growth: 1}}
    contiguous up_blocks.2.resnets.1: {kind: contiguous, module: up_blocks.2.resnets.1, layers: [conv_in, up_blocks.2.resnets.1.conv_shortcut], settings: {channels: [128], growth: 1}}

# Shows that the file is whole.
end: true
