# An autotune recipe. `autotune show FILE` explains it.
format: 2
model: ConvNeXt
precision: bf16-mixed

# Yours to edit. A site is a norm with its convolution; delete its line to run it stock.
# layout: nchw or nhwc. precision: fp32, bf16 or fp16.
# Optional: kernel, conv_kernel, fuse, norm_layout, norm_precision.
sites:
  stem.1: {layout: nhwc, precision: bf16, kernel: numba_channel}
  stages.0.blocks.0.norm: {layout: nhwc, precision: bf16, kernel: numba_channel, conv_kernel: depthwise}
  stages.0.blocks.0.mlp.fc1: {layout: nhwc, precision: bf16}
  stages.0.blocks.0.mlp.fc2: {layout: nhwc, precision: bf16}
  stages.0.blocks.1.norm: {layout: nhwc, precision: bf16, kernel: numba_channel, conv_kernel: depthwise}
  stages.0.blocks.1.mlp.fc1: {layout: nhwc, precision: bf16}
  stages.0.blocks.1.mlp.fc2: {layout: nhwc, precision: bf16}
  stages.1.downsample.0: {layout: nhwc, precision: bf16, kernel: numba_channel}
  stages.1.downsample.1: {layout: nhwc, precision: bf16}
  stages.1.blocks.0.norm: {layout: nhwc, precision: bf16, kernel: numba_channel, conv_kernel: depthwise}
  stages.1.blocks.0.mlp.fc1: {layout: nhwc, precision: bf16}
  stages.1.blocks.0.mlp.fc2: {layout: nhwc, precision: bf16, conv_kernel: matmul}
  stages.1.blocks.1.norm: {layout: nhwc, precision: bf16, kernel: numba_channel, conv_kernel: depthwise}
  stages.1.blocks.1.mlp.fc1: {layout: nhwc, precision: bf16}
  stages.1.blocks.1.mlp.fc2: {layout: nhwc, precision: bf16, conv_kernel: matmul}
  stages.2.downsample.0: {layout: nhwc, precision: bf16, kernel: numba_channel}
  stages.2.downsample.1: {layout: nhwc, precision: bf16}
  stages.2.blocks.0.norm: {layout: nhwc, precision: bf16, kernel: numba_channel, conv_kernel: depthwise}
  stages.2.blocks.0.mlp.fc1: {layout: nhwc, precision: bf16, conv_kernel: matmul}
  stages.2.blocks.0.mlp.fc2: {layout: nhwc, precision: bf16}
  stages.2.blocks.1.norm: {layout: nhwc, precision: bf16, kernel: numba_channel, conv_kernel: depthwise}
  stages.2.blocks.1.mlp.fc1: {layout: nhwc, precision: bf16, conv_kernel: matmul}
  stages.2.blocks.1.mlp.fc2: {layout: nhwc, precision: bf16}
  stages.2.blocks.2.norm: {layout: nhwc, precision: bf16, kernel: numba_channel, conv_kernel: depthwise}
  stages.2.blocks.2.mlp.fc1: {layout: nhwc, precision: bf16, conv_kernel: matmul}
  stages.2.blocks.2.mlp.fc2: {layout: nhwc, precision: bf16}
  stages.2.blocks.3.norm: {layout: nhwc, precision: bf16, kernel: numba_channel, conv_kernel: depthwise}
  stages.2.blocks.3.mlp.fc1: {layout: nhwc, precision: bf16, conv_kernel: matmul}
  stages.2.blocks.3.mlp.fc2: {layout: nhwc, precision: bf16}
  stages.2.blocks.4.norm: {layout: nhwc, precision: bf16, kernel: numba_channel, conv_kernel: depthwise}
  stages.2.blocks.4.mlp.fc1: {layout: nhwc, precision: bf16, conv_kernel: matmul}
  stages.2.blocks.4.mlp.fc2: {layout: nhwc, precision: bf16}
  stages.2.blocks.5.norm: {layout: nhwc, precision: bf16, kernel: numba_channel, conv_kernel: depthwise}
  stages.2.blocks.5.mlp.fc1: {layout: nhwc, precision: bf16, conv_kernel: matmul}
  stages.2.blocks.5.mlp.fc2: {layout: nhwc, precision: bf16}
  stages.2.blocks.6.norm: {layout: nhwc, precision: bf16, kernel: numba_channel, conv_kernel: depthwise}
  stages.2.blocks.6.mlp.fc1: {layout: nhwc, precision: bf16, conv_kernel: matmul}
  stages.2.blocks.6.mlp.fc2: {layout: nhwc, precision: bf16}
  stages.2.blocks.7.norm: {layout: nhwc, precision: bf16, kernel: numba_channel, conv_kernel: depthwise}
  stages.2.blocks.7.mlp.fc1: {layout: nhwc, precision: bf16, conv_kernel: matmul}
  stages.2.blocks.7.mlp.fc2: {layout: nhwc, precision: bf16}
  stages.3.downsample.0: {layout: nhwc, precision: fp32}
  stages.3.downsample.1: {layout: nhwc, precision: bf16}
  stages.3.blocks.0.norm: {layout: nhwc, precision: bf16, kernel: numba_channel, conv_kernel: depthwise}
  stages.3.blocks.0.mlp.fc1: {layout: nhwc, precision: bf16, conv_kernel: matmul}
  stages.3.blocks.0.mlp.fc2: {layout: nhwc, precision: bf16, conv_kernel: matmul}
  stages.3.blocks.1.norm: {layout: nhwc, precision: bf16, kernel: numba_channel, conv_kernel: depthwise}
  stages.3.blocks.1.mlp.fc1: {layout: nhwc, precision: bf16, conv_kernel: matmul}
  stages.3.blocks.1.mlp.fc2: {layout: nhwc, precision: bf16, conv_kernel: matmul}
  head.norm: {layout: nhwc, precision: fp32}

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
  gain_over_stock: {value: 1.323, low: 1.227, high: 1.427}
  gain_over_best_uniform: {value: 1.323, low: 1.227, high: 1.427}
  best_uniform: uniform nchw bf16
  timings:
  - {name: stock, ms: {value: 313.7, low: 286.4, high: 343.6}, samples: 12, peak_mb: 276.2}
  - {name: uniform nchw bf16, ms: {value: 313.7, low: 286.4, high: 343.6}, samples: 12, peak_mb: 276.2}
  - {name: uniform nhwc bf16, ms: {value: 323.3, low: 298.6, high: 350.1}, samples: 12, peak_mb: 275.19}
  - {name: uniform nchw fp32, ms: {value: 490.9, low: 403.7, high: 597.1}, samples: 3, peak_mb: 421.94}
  - {name: uniform nhwc fp32, ms: {value: 485.2, low: 396.5, high: 593.8}, samples: 3, peak_mb: 421.94}
  - {name: recipe, ms: {value: 236.6, low: 216.7, high: 258.3}, samples: 12, peak_mb: 271.79}
  budget_seconds: 300.0
  tuning_seconds: 50.9
  trials: 6
  conversions:
    stock: 0
    recipe: 1
  alternatives:
    stem.0: {nchw fp32 stock: 2.59, nhwc fp32 stock: 2.99, nchw bf16 stock: 2.12, nhwc bf16 stock: 1.7}
    stem.1: {nhwc fp32 stock: 1.24, nhwc fp32 numba_channel: 2.12, nhwc bf16 stock: 2.26, nhwc bf16 numba_channel: 1.02, nchw fp32 stock: 'slow: about 5.34 ms, far behind the best choice', nchw bf16 stock: 'slow: about 5.24 ms, far behind the best choice'}
    stages.0.blocks.0.conv_dw: {nhwc fp32 stock: 12.1, nhwc fp32 depthwise: 6.65, nhwc bf16 stock: 20.2, nhwc bf16 depthwise: 5.19, nchw fp32 stock: 'slow: about 46.9 ms, far behind the best choice', nchw bf16 stock: 'slow: about 90 ms, far behind the best choice'}
    stages.0.blocks.0.norm: {nhwc fp32 stock: 1.34, nhwc fp32 numba_channel: 1.96, nchw bf16 stock: 4.93, nhwc bf16 stock: 2.25, nhwc bf16 numba_channel: 1.07, nchw fp32 stock: 'slow: about 5.88 ms, far behind the best choice'}
    stages.0.blocks.0.mlp.fc1: {nhwc fp32 stock: 12.1, nhwc fp32 matmul: 19.1, nchw bf16 stock: 8.73, nhwc bf16 stock: 5.66, nhwc bf16 matmul: 7.7, nchw fp32 stock: 'slow: about 30.2 ms, far behind the best choice'}
    stages.0.blocks.0.mlp.fc2: {nhwc fp32 stock: 14.6, nhwc fp32 matmul: 20.5, nchw bf16 stock: 8.93, nhwc bf16 stock: 5.48, nhwc bf16 matmul: 6.69, nchw fp32 stock: 'slow: about 36 ms, far behind the best choice'}
    stages.0.blocks.1.conv_dw: {nhwc fp32 stock: 16.5, nhwc fp32 depthwise: 6.55, nhwc bf16 stock: 19.7, nhwc bf16 depthwise: 5.0, nchw fp32 stock: 'slow: about 129 ms, far behind the best choice', nchw bf16 stock: 'slow: about 91.4 ms, far behind the best choice'}
    stages.0.blocks.1.norm: {nhwc fp32 stock: 1.34, nhwc fp32 numba_channel: 1.96, nchw bf16 stock: 4.93, nhwc bf16 stock: 2.25, nhwc bf16 numba_channel: 1.07, nchw fp32 stock: 'slow: about 5.88 ms, far behind the best choice'}
    stages.0.blocks.1.mlp.fc1: {nhwc fp32 stock: 12.1, nhwc fp32 matmul: 19.1, nchw bf16 stock: 8.73, nhwc bf16 stock: 5.66, nhwc bf16 matmul: 7.7, nchw fp32 stock: 'slow: about 30.2 ms, far behind the best choice'}
    stages.0.blocks.1.mlp.fc2: {nhwc fp32 stock: 14.6, nhwc fp32 matmul: 20.5, nchw bf16 stock: 8.93, nhwc bf16 stock: 5.48, nhwc bf16 matmul: 6.69, nchw fp32 stock: 'slow: about 36 ms, far behind the best choice'}
    stages.1.downsample.0: {nhwc fp32 stock: 1.43, nhwc fp32 numba_channel: 1.85, nchw bf16 stock: 5.34, nhwc bf16 stock: 2.36, nhwc bf16 numba_channel: 1.11, nchw fp32 stock: 'slow: about 6.07 ms, far behind the best choice'}
    stages.1.downsample.1: {nchw fp32 stock: 7.69, nhwc fp32 stock: 5.47, nchw bf16 stock: 3.92, nhwc bf16 stock: 2.7}
    stages.1.blocks.0.conv_dw: {nhwc fp32 stock: 8.97, nhwc fp32 depthwise: 3.35, nhwc bf16 stock: 10.7, nhwc bf16 depthwise: 2.73, nchw fp32 stock: 'slow: about 16.2 ms, far behind the best choice', nchw bf16 stock: 'slow: about 34.5 ms, far behind the best choice'}
    stages.1.blocks.0.norm: {nchw fp32 stock: 1.87, nhwc fp32 stock: 0.59, nhwc fp32 numba_channel: 0.599, nchw bf16 stock: 2.2, nhwc bf16 stock: 0.892, nhwc bf16 numba_channel: 0.555}
    stages.1.blocks.0.mlp.fc1: {nchw fp32 stock: 10.3, nhwc fp32 stock: 9.46, nhwc fp32 matmul: 17.5, nchw bf16 stock: 6.59, nhwc bf16 stock: 4.76, nhwc bf16 matmul: 5.24}
    stages.1.blocks.0.mlp.fc2: {nchw fp32 stock: 9.68, nhwc fp32 stock: 8.21, nhwc fp32 matmul: 17.3, nchw bf16 stock: 6.92, nhwc bf16 stock: 5.11, nhwc bf16 matmul: 4.58}
    stages.1.blocks.1.conv_dw: {nhwc fp32 stock: 9.16, nhwc fp32 depthwise: 3.3, nhwc bf16 stock: 10.5, nhwc bf16 depthwise: 2.71, nchw fp32 stock: 'slow: about 23.5 ms, far behind the best choice', nchw bf16 stock: 'slow: about 45 ms, far behind the best choice'}
    stages.1.blocks.1.norm: {nchw fp32 stock: 1.87, nhwc fp32 stock: 0.59, nhwc fp32 numba_channel: 0.599, nchw bf16 stock: 2.2, nhwc bf16 stock: 0.892, nhwc bf16 numba_channel: 0.555}
    stages.1.blocks.1.mlp.fc1: {nchw fp32 stock: 10.3, nhwc fp32 stock: 9.46, nhwc fp32 matmul: 17.5, nchw bf16 stock: 6.59, nhwc bf16 stock: 4.76, nhwc bf16 matmul: 5.24}
    stages.1.blocks.1.mlp.fc2: {nchw fp32 stock: 9.68, nhwc fp32 stock: 8.21, nhwc fp32 matmul: 17.3, nchw bf16 stock: 6.92, nhwc bf16 stock: 5.11, nhwc bf16 matmul: 4.58}
    stages.2.downsample.0: {nchw fp32 stock: 1.75, nhwc fp32 stock: 0.592, nhwc fp32 numba_channel: 0.591, nchw bf16 stock: 2.15, nhwc bf16 stock: 0.898, nhwc bf16 numba_channel: 0.465}
    stages.2.downsample.1: {nchw fp32 stock: 5.18, nhwc fp32 stock: 4.81, nchw bf16 stock: 3.51, nhwc bf16 stock: 3.08}
    stages.2.blocks.0.conv_dw: {nhwc fp32 stock: 6.97, nhwc fp32 depthwise: 1.8, nhwc bf16 stock: 7.04, nhwc bf16 depthwise: 1.8, nchw fp32 stock: 'slow: about 11.7 ms, far behind the best choice', nchw bf16 stock: 'slow: about 22.5 ms, far behind the best choice'}
    stages.2.blocks.0.norm: {nchw fp32 stock: 0.744, nhwc fp32 stock: 0.304, nhwc fp32 numba_channel: 0.337, nchw bf16 stock: 0.916, nhwc bf16 stock: 0.509, nhwc bf16 numba_channel: 0.293}
    stages.2.blocks.0.mlp.fc1: {nchw fp32 stock: 8.44, nhwc fp32 stock: 8.21, nhwc fp32 matmul: 16.0, nchw bf16 stock: 5.56, nhwc bf16 stock: 4.47, nhwc bf16 matmul: 4.11}
    stages.2.blocks.0.mlp.fc2: {nchw fp32 stock: 8.84, nhwc fp32 stock: 8.02, nhwc fp32 matmul: 16.1, nchw bf16 stock: 5.87, nhwc bf16 stock: 4.42, nhwc bf16 matmul: 4.53}
    stages.2.blocks.1.conv_dw: {nhwc fp32 stock: 6.8, nhwc fp32 depthwise: 1.81, nhwc bf16 stock: 7.31, nhwc bf16 depthwise: 1.67, nchw fp32 stock: 'slow: about 11.7 ms, far behind the best choice', nchw bf16 stock: 'slow: about 22.5 ms, far behind the best choice'}
    stages.2.blocks.1.norm: {nchw fp32 stock: 0.744, nhwc fp32 stock: 0.304, nhwc fp32 numba_channel: 0.337, nchw bf16 stock: 0.916, nhwc bf16 stock: 0.509, nhwc bf16 numba_channel: 0.293}
    stages.2.blocks.1.mlp.fc1: {nchw fp32 stock: 8.44, nhwc fp32 stock: 8.21, nhwc fp32 matmul: 16.0, nchw bf16 stock: 5.56, nhwc bf16 stock: 4.47, nhwc bf16 matmul: 4.11}
    stages.2.blocks.1.mlp.fc2: {nchw fp32 stock: 8.84, nhwc fp32 stock: 8.02, nhwc fp32 matmul: 16.1, nchw bf16 stock: 5.87, nhwc bf16 stock: 4.42, nhwc bf16 matmul: 4.53}
    stages.2.blocks.2.conv_dw: {nhwc fp32 stock: 6.8, nhwc fp32 depthwise: 1.81, nhwc bf16 stock: 7.31, nhwc bf16 depthwise: 1.67, nchw fp32 stock: 'slow: about 11.7 ms, far behind the best choice', nchw bf16 stock: 'slow: about 22.5 ms, far behind the best choice'}
    stages.2.blocks.2.norm: {nchw fp32 stock: 0.744, nhwc fp32 stock: 0.304, nhwc fp32 numba_channel: 0.337, nchw bf16 stock: 0.916, nhwc bf16 stock: 0.509, nhwc bf16 numba_channel: 0.293}
    stages.2.blocks.2.mlp.fc1: {nchw fp32 stock: 8.44, nhwc fp32 stock: 8.21, nhwc fp32 matmul: 16.0, nchw bf16 stock: 5.56, nhwc bf16 stock: 4.47, nhwc bf16 matmul: 4.11}
    stages.2.blocks.2.mlp.fc2: {nchw fp32 stock: 8.84, nhwc fp32 stock: 8.02, nhwc fp32 matmul: 16.1, nchw bf16 stock: 5.87, nhwc bf16 stock: 4.42, nhwc bf16 matmul: 4.53}
    stages.2.blocks.3.conv_dw: {nhwc fp32 stock: 6.8, nhwc fp32 depthwise: 1.81, nhwc bf16 stock: 7.31, nhwc bf16 depthwise: 1.67, nchw fp32 stock: 'slow: about 11.7 ms, far behind the best choice', nchw bf16 stock: 'slow: about 22.5 ms, far behind the best choice'}
    stages.2.blocks.3.norm: {nchw fp32 stock: 0.744, nhwc fp32 stock: 0.304, nhwc fp32 numba_channel: 0.337, nchw bf16 stock: 0.916, nhwc bf16 stock: 0.509, nhwc bf16 numba_channel: 0.293}
    stages.2.blocks.3.mlp.fc1: {nchw fp32 stock: 8.44, nhwc fp32 stock: 8.21, nhwc fp32 matmul: 16.0, nchw bf16 stock: 5.56, nhwc bf16 stock: 4.47, nhwc bf16 matmul: 4.11}
    stages.2.blocks.3.mlp.fc2: {nchw fp32 stock: 8.84, nhwc fp32 stock: 8.02, nhwc fp32 matmul: 16.1, nchw bf16 stock: 5.87, nhwc bf16 stock: 4.42, nhwc bf16 matmul: 4.53}
    stages.2.blocks.4.conv_dw: {nhwc fp32 stock: 6.8, nhwc fp32 depthwise: 1.81, nhwc bf16 stock: 7.31, nhwc bf16 depthwise: 1.67, nchw fp32 stock: 'slow: about 11.7 ms, far behind the best choice', nchw bf16 stock: 'slow: about 22.5 ms, far behind the best choice'}
    stages.2.blocks.4.norm: {nchw fp32 stock: 0.744, nhwc fp32 stock: 0.304, nhwc fp32 numba_channel: 0.337, nchw bf16 stock: 0.916, nhwc bf16 stock: 0.509, nhwc bf16 numba_channel: 0.293}
    stages.2.blocks.4.mlp.fc1: {nchw fp32 stock: 8.44, nhwc fp32 stock: 8.21, nhwc fp32 matmul: 16.0, nchw bf16 stock: 5.56, nhwc bf16 stock: 4.47, nhwc bf16 matmul: 4.11}
    stages.2.blocks.4.mlp.fc2: {nchw fp32 stock: 8.84, nhwc fp32 stock: 8.02, nhwc fp32 matmul: 16.1, nchw bf16 stock: 5.87, nhwc bf16 stock: 4.42, nhwc bf16 matmul: 4.53}
    stages.2.blocks.5.conv_dw: {nhwc fp32 stock: 6.8, nhwc fp32 depthwise: 1.81, nhwc bf16 stock: 7.31, nhwc bf16 depthwise: 1.67, nchw fp32 stock: 'slow: about 11.7 ms, far behind the best choice', nchw bf16 stock: 'slow: about 22.5 ms, far behind the best choice'}
    stages.2.blocks.5.norm: {nchw fp32 stock: 0.744, nhwc fp32 stock: 0.304, nhwc fp32 numba_channel: 0.337, nchw bf16 stock: 0.916, nhwc bf16 stock: 0.509, nhwc bf16 numba_channel: 0.293}
    stages.2.blocks.5.mlp.fc1: {nchw fp32 stock: 8.44, nhwc fp32 stock: 8.21, nhwc fp32 matmul: 16.0, nchw bf16 stock: 5.56, nhwc bf16 stock: 4.47, nhwc bf16 matmul: 4.11}
    stages.2.blocks.5.mlp.fc2: {nchw fp32 stock: 8.84, nhwc fp32 stock: 8.02, nhwc fp32 matmul: 16.1, nchw bf16 stock: 5.87, nhwc bf16 stock: 4.42, nhwc bf16 matmul: 4.53}
    stages.2.blocks.6.conv_dw: {nhwc fp32 stock: 6.8, nhwc fp32 depthwise: 1.81, nhwc bf16 stock: 7.31, nhwc bf16 depthwise: 1.67, nchw fp32 stock: 'slow: about 11.7 ms, far behind the best choice', nchw bf16 stock: 'slow: about 22.5 ms, far behind the best choice'}
    stages.2.blocks.6.norm: {nchw fp32 stock: 0.744, nhwc fp32 stock: 0.304, nhwc fp32 numba_channel: 0.337, nchw bf16 stock: 0.916, nhwc bf16 stock: 0.509, nhwc bf16 numba_channel: 0.293}
    stages.2.blocks.6.mlp.fc1: {nchw fp32 stock: 8.44, nhwc fp32 stock: 8.21, nhwc fp32 matmul: 16.0, nchw bf16 stock: 5.56, nhwc bf16 stock: 4.47, nhwc bf16 matmul: 4.11}
    stages.2.blocks.6.mlp.fc2: {nchw fp32 stock: 8.84, nhwc fp32 stock: 8.02, nhwc fp32 matmul: 16.1, nchw bf16 stock: 5.87, nhwc bf16 stock: 4.42, nhwc bf16 matmul: 4.53}
    stages.2.blocks.7.conv_dw: {nhwc fp32 stock: 6.8, nhwc fp32 depthwise: 1.81, nhwc bf16 stock: 7.31, nhwc bf16 depthwise: 1.67, nchw fp32 stock: 'slow: about 11.7 ms, far behind the best choice', nchw bf16 stock: 'slow: about 22.5 ms, far behind the best choice'}
    stages.2.blocks.7.norm: {nchw fp32 stock: 0.744, nhwc fp32 stock: 0.304, nhwc fp32 numba_channel: 0.337, nchw bf16 stock: 0.916, nhwc bf16 stock: 0.509, nhwc bf16 numba_channel: 0.293}
    stages.2.blocks.7.mlp.fc1: {nchw fp32 stock: 8.44, nhwc fp32 stock: 8.21, nhwc fp32 matmul: 16.0, nchw bf16 stock: 5.56, nhwc bf16 stock: 4.47, nhwc bf16 matmul: 4.11}
    stages.2.blocks.7.mlp.fc2: {nchw fp32 stock: 8.84, nhwc fp32 stock: 8.02, nhwc fp32 matmul: 16.1, nchw bf16 stock: 5.87, nhwc bf16 stock: 4.42, nhwc bf16 matmul: 4.53}
    stages.3.downsample.0: {nchw fp32 stock: 0.742, nhwc fp32 stock: 0.276, nhwc fp32 numba_channel: 0.356, nchw bf16 stock: 0.895, nhwc bf16 stock: 0.539, nhwc bf16 numba_channel: 0.298}
    stages.3.downsample.1: {nchw fp32 stock: 6.1, nhwc fp32 stock: 7.34, nchw bf16 stock: 4.07, nhwc bf16 stock: 5.22}
    stages.3.blocks.0.conv_dw: {nhwc fp32 depthwise: 1.19, nhwc bf16 depthwise: 1.2, nchw fp32 stock: 'slow: about 5.87 ms, far behind the best choice', nhwc fp32 stock: 'slow: about 11.1 ms, far behind the best choice', nchw bf16 stock: 'slow: about 11.2 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 10.7 ms, far behind the best choice'}
    stages.3.blocks.0.norm: {nchw fp32 stock: 0.347, nhwc fp32 stock: 0.176, nhwc fp32 numba_channel: 0.227, nchw bf16 stock: 0.446, nhwc bf16 stock: 0.323, nhwc bf16 numba_channel: 0.21}
    stages.3.blocks.0.mlp.fc1: {nchw fp32 stock: 9.25, nhwc fp32 stock: 10.5, nhwc fp32 matmul: 16.3, nchw bf16 stock: 6.59, nhwc bf16 stock: 7.76, nhwc bf16 matmul: 4.25}
    stages.3.blocks.0.mlp.fc2: {nchw fp32 stock: 9.8, nhwc fp32 stock: 9.67, nhwc fp32 matmul: 16.5, nchw bf16 stock: 6.72, nhwc bf16 stock: 6.85, nhwc bf16 matmul: 4.98}
    stages.3.blocks.1.conv_dw: {nhwc fp32 depthwise: 1.22, nhwc bf16 depthwise: 1.19, nchw fp32 stock: 'slow: about 5.87 ms, far behind the best choice', nhwc fp32 stock: 'slow: about 30.1 ms, far behind the best choice', nchw bf16 stock: 'slow: about 11.2 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 75.4 ms, far behind the best choice'}
    stages.3.blocks.1.norm: {nchw fp32 stock: 0.347, nhwc fp32 stock: 0.176, nhwc fp32 numba_channel: 0.227, nchw bf16 stock: 0.446, nhwc bf16 stock: 0.323, nhwc bf16 numba_channel: 0.21}
    stages.3.blocks.1.mlp.fc1: {nchw fp32 stock: 9.25, nhwc fp32 stock: 10.5, nhwc fp32 matmul: 16.3, nchw bf16 stock: 6.59, nhwc bf16 stock: 7.76, nhwc bf16 matmul: 4.25}
    stages.3.blocks.1.mlp.fc2: {nchw fp32 stock: 9.8, nhwc fp32 stock: 9.67, nhwc fp32 matmul: 16.5, nchw bf16 stock: 6.72, nhwc bf16 stock: 6.85, nhwc bf16 matmul: 4.98}
    head.norm: {nchw fp32 stock: 0.0778, nhwc fp32 stock: 0.0789, nhwc fp32 numba_channel: 0.107, nchw bf16 stock: 0.0998, nhwc bf16 stock: 0.109, nhwc bf16 numba_channel: 0.116}

# What was seen of the model. Not for editing.
trace:
  layers:
    stem.0: {site: stem.1, kind: conv, signature: '3 to 80, 4x4', shapes: [16x3x128x128], training: true, autocast: bf16, takes: nchw fp32, runs: nchw bf16, gives: nchw bf16, reads: 0, writes: 1}
    stem.1: {site: stem.1, kind: layer, signature: 80 channels, shapes: [16x80x32x32], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nhwc bf16, reads: 1, writes: 2, conv: stem.0}
    stages.0.blocks.0.conv_dw: {site: stages.0.blocks.0.norm, kind: conv, signature: '80 to 80 in 80 groups, 7x7', shapes: [16x80x32x32], training: true, autocast: bf16, takes: nhwc bf16, runs: nhwc bf16, gives: nhwc bf16, reads: 2, writes: 3}
    stages.0.blocks.0.norm: {site: stages.0.blocks.0.norm, kind: layer, signature: 80 channels, shapes: [16x80x32x32], training: true, autocast: bf16, takes: nhwc bf16, runs: nhwc bf16, gives: nhwc bf16, reads: 3, writes: 4, conv: stages.0.blocks.0.conv_dw}
    stages.0.blocks.0.mlp.fc1: {site: stages.0.blocks.0.mlp.fc1, kind: conv, signature: '80 to 320, 1x1', shapes: [16x80x32x32], training: true, autocast: bf16, takes: nhwc bf16, runs: nhwc bf16, gives: nhwc bf16, reads: 4, writes: 5}
    stages.0.blocks.0.mlp.fc2: {site: stages.0.blocks.0.mlp.fc2, kind: conv, signature: '320 to 80, 1x1', shapes: [16x320x32x32], training: true, autocast: bf16, takes: nhwc bf16, runs: nhwc bf16, gives: nhwc bf16, reads: 5, writes: 2}
    stages.0.blocks.1.conv_dw: {site: stages.0.blocks.1.norm, kind: conv, signature: '80 to 80 in 80 groups, 7x7', shapes: [16x80x32x32], training: true, autocast: bf16, takes: nhwc fp32, runs: nhwc bf16, gives: nhwc bf16, reads: 2, writes: 6}
    stages.0.blocks.1.norm: {site: stages.0.blocks.1.norm, kind: layer, signature: 80 channels, shapes: [16x80x32x32], training: true, autocast: bf16, takes: nhwc bf16, runs: nhwc bf16, gives: nhwc bf16, reads: 6, writes: 7, conv: stages.0.blocks.1.conv_dw}
    stages.0.blocks.1.mlp.fc1: {site: stages.0.blocks.1.mlp.fc1, kind: conv, signature: '80 to 320, 1x1', shapes: [16x80x32x32], training: true, autocast: bf16, takes: nhwc bf16, runs: nhwc bf16, gives: nhwc bf16, reads: 7, writes: 8}
    stages.0.blocks.1.mlp.fc2: {site: stages.0.blocks.1.mlp.fc2, kind: conv, signature: '320 to 80, 1x1', shapes: [16x320x32x32], training: true, autocast: bf16, takes: nhwc bf16, runs: nhwc bf16, gives: nhwc bf16, reads: 8, writes: 2}
    stages.1.downsample.0: {site: stages.1.downsample.0, kind: layer, signature: 80 channels, shapes: [16x80x32x32], training: true, autocast: bf16, takes: nhwc fp32, runs: nhwc fp32, gives: nhwc fp32, reads: 2, writes: 9}
    stages.1.downsample.1: {site: stages.1.downsample.1, kind: conv, signature: '80 to 160, 2x2', shapes: [16x80x32x32], training: true, autocast: bf16, takes: nhwc fp32, runs: nhwc bf16, gives: nhwc bf16, reads: 9, writes: 10}
    stages.1.blocks.0.conv_dw: {site: stages.1.blocks.0.norm, kind: conv, signature: '160 to 160 in 160 groups, 7x7', shapes: [16x160x16x16], training: true, autocast: bf16, takes: nhwc bf16, runs: nhwc bf16, gives: nhwc bf16, reads: 10, writes: 11}
    stages.1.blocks.0.norm: {site: stages.1.blocks.0.norm, kind: layer, signature: 160 channels, shapes: [16x160x16x16], training: true, autocast: bf16, takes: nhwc bf16, runs: nhwc bf16, gives: nhwc bf16, reads: 11, writes: 12, conv: stages.1.blocks.0.conv_dw}
    stages.1.blocks.0.mlp.fc1: {site: stages.1.blocks.0.mlp.fc1, kind: conv, signature: '160 to 640, 1x1', shapes: [16x160x16x16], training: true, autocast: bf16, takes: nhwc bf16, runs: nhwc bf16, gives: nhwc bf16, reads: 12, writes: 13}
    stages.1.blocks.0.mlp.fc2: {site: stages.1.blocks.0.mlp.fc2, kind: conv, signature: '640 to 160, 1x1', shapes: [16x640x16x16], training: true, autocast: bf16, takes: nhwc bf16, runs: nhwc bf16, gives: nhwc bf16, reads: 13, writes: 10}
    stages.1.blocks.1.conv_dw: {site: stages.1.blocks.1.norm, kind: conv, signature: '160 to 160 in 160 groups, 7x7', shapes: [16x160x16x16], training: true, autocast: bf16, takes: nhwc fp32, runs: nhwc bf16, gives: nhwc bf16, reads: 10, writes: 14}
    stages.1.blocks.1.norm: {site: stages.1.blocks.1.norm, kind: layer, signature: 160 channels, shapes: [16x160x16x16], training: true, autocast: bf16, takes: nhwc bf16, runs: nhwc bf16, gives: nhwc bf16, reads: 14, writes: 15, conv: stages.1.blocks.1.conv_dw}
    stages.1.blocks.1.mlp.fc1: {site: stages.1.blocks.1.mlp.fc1, kind: conv, signature: '160 to 640, 1x1', shapes: [16x160x16x16], training: true, autocast: bf16, takes: nhwc bf16, runs: nhwc bf16, gives: nhwc bf16, reads: 15, writes: 16}
    stages.1.blocks.1.mlp.fc2: {site: stages.1.blocks.1.mlp.fc2, kind: conv, signature: '640 to 160, 1x1', shapes: [16x640x16x16], training: true, autocast: bf16, takes: nhwc bf16, runs: nhwc bf16, gives: nhwc bf16, reads: 16, writes: 10}
    stages.2.downsample.0: {site: stages.2.downsample.0, kind: layer, signature: 160 channels, shapes: [16x160x16x16], training: true, autocast: bf16, takes: nhwc fp32, runs: nhwc fp32, gives: nhwc fp32, reads: 10, writes: 17}
    stages.2.downsample.1: {site: stages.2.downsample.1, kind: conv, signature: '160 to 320, 2x2', shapes: [16x160x16x16], training: true, autocast: bf16, takes: nhwc fp32, runs: nhwc bf16, gives: nhwc bf16, reads: 17, writes: 18}
    stages.2.blocks.0.conv_dw: {site: stages.2.blocks.0.norm, kind: conv, signature: '320 to 320 in 320 groups, 7x7', shapes: [16x320x8x8], training: true, autocast: bf16, takes: nhwc bf16, runs: nhwc bf16, gives: nhwc bf16, reads: 18, writes: 19}
    stages.2.blocks.0.norm: {site: stages.2.blocks.0.norm, kind: layer, signature: 320 channels, shapes: [16x320x8x8], training: true, autocast: bf16, takes: nhwc bf16, runs: nhwc bf16, gives: nhwc bf16, reads: 19, writes: 20, conv: stages.2.blocks.0.conv_dw}
    stages.2.blocks.0.mlp.fc1: {site: stages.2.blocks.0.mlp.fc1, kind: conv, signature: '320 to 1280, 1x1', shapes: [16x320x8x8], training: true, autocast: bf16, takes: nhwc bf16, runs: nhwc bf16, gives: nhwc bf16, reads: 20, writes: 21}
    stages.2.blocks.0.mlp.fc2: {site: stages.2.blocks.0.mlp.fc2, kind: conv, signature: '1280 to 320, 1x1', shapes: [16x1280x8x8], training: true, autocast: bf16, takes: nhwc bf16, runs: nhwc bf16, gives: nhwc bf16, reads: 21, writes: 18}
    stages.2.blocks.1.conv_dw: {site: stages.2.blocks.1.norm, kind: conv, signature: '320 to 320 in 320 groups, 7x7', shapes: [16x320x8x8], training: true, autocast: bf16, takes: nhwc fp32, runs: nhwc bf16, gives: nhwc bf16, reads: 18, writes: 22}
    stages.2.blocks.1.norm: {site: stages.2.blocks.1.norm, kind: layer, signature: 320 channels, shapes: [16x320x8x8], training: true, autocast: bf16, takes: nhwc bf16, runs: nhwc bf16, gives: nhwc bf16, reads: 22, writes: 23, conv: stages.2.blocks.1.conv_dw}
    stages.2.blocks.1.mlp.fc1: {site: stages.2.blocks.1.mlp.fc1, kind: conv, signature: '320 to 1280, 1x1', shapes: [16x320x8x8], training: true, autocast: bf16, takes: nhwc bf16, runs: nhwc bf16, gives: nhwc bf16, reads: 23, writes: 24}
    stages.2.blocks.1.mlp.fc2: {site: stages.2.blocks.1.mlp.fc2, kind: conv, signature: '1280 to 320, 1x1', shapes: [16x1280x8x8], training: true, autocast: bf16, takes: nhwc bf16, runs: nhwc bf16, gives: nhwc bf16, reads: 24, writes: 18}
    stages.2.blocks.2.conv_dw: {site: stages.2.blocks.2.norm, kind: conv, signature: '320 to 320 in 320 groups, 7x7', shapes: [16x320x8x8], training: true, autocast: bf16, takes: nhwc fp32, runs: nhwc bf16, gives: nhwc bf16, reads: 18, writes: 25}
    stages.2.blocks.2.norm: {site: stages.2.blocks.2.norm, kind: layer, signature: 320 channels, shapes: [16x320x8x8], training: true, autocast: bf16, takes: nhwc bf16, runs: nhwc bf16, gives: nhwc bf16, reads: 25, writes: 26, conv: stages.2.blocks.2.conv_dw}
    stages.2.blocks.2.mlp.fc1: {site: stages.2.blocks.2.mlp.fc1, kind: conv, signature: '320 to 1280, 1x1', shapes: [16x320x8x8], training: true, autocast: bf16, takes: nhwc bf16, runs: nhwc bf16, gives: nhwc bf16, reads: 26, writes: 27}
    stages.2.blocks.2.mlp.fc2: {site: stages.2.blocks.2.mlp.fc2, kind: conv, signature: '1280 to 320, 1x1', shapes: [16x1280x8x8], training: true, autocast: bf16, takes: nhwc bf16, runs: nhwc bf16, gives: nhwc bf16, reads: 27, writes: 18}
    stages.2.blocks.3.conv_dw: {site: stages.2.blocks.3.norm, kind: conv, signature: '320 to 320 in 320 groups, 7x7', shapes: [16x320x8x8], training: true, autocast: bf16, takes: nhwc fp32, runs: nhwc bf16, gives: nhwc bf16, reads: 18, writes: 28}
    stages.2.blocks.3.norm: {site: stages.2.blocks.3.norm, kind: layer, signature: 320 channels, shapes: [16x320x8x8], training: true, autocast: bf16, takes: nhwc bf16, runs: nhwc bf16, gives: nhwc bf16, reads: 28, writes: 29, conv: stages.2.blocks.3.conv_dw}
    stages.2.blocks.3.mlp.fc1: {site: stages.2.blocks.3.mlp.fc1, kind: conv, signature: '320 to 1280, 1x1', shapes: [16x320x8x8], training: true, autocast: bf16, takes: nhwc bf16, runs: nhwc bf16, gives: nhwc bf16, reads: 29, writes: 30}
    stages.2.blocks.3.mlp.fc2: {site: stages.2.blocks.3.mlp.fc2, kind: conv, signature: '1280 to 320, 1x1', shapes: [16x1280x8x8], training: true, autocast: bf16, takes: nhwc bf16, runs: nhwc bf16, gives: nhwc bf16, reads: 30, writes: 18}
    stages.2.blocks.4.conv_dw: {site: stages.2.blocks.4.norm, kind: conv, signature: '320 to 320 in 320 groups, 7x7', shapes: [16x320x8x8], training: true, autocast: bf16, takes: nhwc fp32, runs: nhwc bf16, gives: nhwc bf16, reads: 18, writes: 31}
    stages.2.blocks.4.norm: {site: stages.2.blocks.4.norm, kind: layer, signature: 320 channels, shapes: [16x320x8x8], training: true, autocast: bf16, takes: nhwc bf16, runs: nhwc bf16, gives: nhwc bf16, reads: 31, writes: 32, conv: stages.2.blocks.4.conv_dw}
    stages.2.blocks.4.mlp.fc1: {site: stages.2.blocks.4.mlp.fc1, kind: conv, signature: '320 to 1280, 1x1', shapes: [16x320x8x8], training: true, autocast: bf16, takes: nhwc bf16, runs: nhwc bf16, gives: nhwc bf16, reads: 32, writes: 33}
    stages.2.blocks.4.mlp.fc2: {site: stages.2.blocks.4.mlp.fc2, kind: conv, signature: '1280 to 320, 1x1', shapes: [16x1280x8x8], training: true, autocast: bf16, takes: nhwc bf16, runs: nhwc bf16, gives: nhwc bf16, reads: 33, writes: 18}
    stages.2.blocks.5.conv_dw: {site: stages.2.blocks.5.norm, kind: conv, signature: '320 to 320 in 320 groups, 7x7', shapes: [16x320x8x8], training: true, autocast: bf16, takes: nhwc fp32, runs: nhwc bf16, gives: nhwc bf16, reads: 18, writes: 34}
    stages.2.blocks.5.norm: {site: stages.2.blocks.5.norm, kind: layer, signature: 320 channels, shapes: [16x320x8x8], training: true, autocast: bf16, takes: nhwc bf16, runs: nhwc bf16, gives: nhwc bf16, reads: 34, writes: 35, conv: stages.2.blocks.5.conv_dw}
    stages.2.blocks.5.mlp.fc1: {site: stages.2.blocks.5.mlp.fc1, kind: conv, signature: '320 to 1280, 1x1', shapes: [16x320x8x8], training: true, autocast: bf16, takes: nhwc bf16, runs: nhwc bf16, gives: nhwc bf16, reads: 35, writes: 36}
    stages.2.blocks.5.mlp.fc2: {site: stages.2.blocks.5.mlp.fc2, kind: conv, signature: '1280 to 320, 1x1', shapes: [16x1280x8x8], training: true, autocast: bf16, takes: nhwc bf16, runs: nhwc bf16, gives: nhwc bf16, reads: 36, writes: 18}
    stages.2.blocks.6.conv_dw: {site: stages.2.blocks.6.norm, kind: conv, signature: '320 to 320 in 320 groups, 7x7', shapes: [16x320x8x8], training: true, autocast: bf16, takes: nhwc fp32, runs: nhwc bf16, gives: nhwc bf16, reads: 18, writes: 37}
    stages.2.blocks.6.norm: {site: stages.2.blocks.6.norm, kind: layer, signature: 320 channels, shapes: [16x320x8x8], training: true, autocast: bf16, takes: nhwc bf16, runs: nhwc bf16, gives: nhwc bf16, reads: 37, writes: 38, conv: stages.2.blocks.6.conv_dw}
    stages.2.blocks.6.mlp.fc1: {site: stages.2.blocks.6.mlp.fc1, kind: conv, signature: '320 to 1280, 1x1', shapes: [16x320x8x8], training: true, autocast: bf16, takes: nhwc bf16, runs: nhwc bf16, gives: nhwc bf16, reads: 38, writes: 39}
    stages.2.blocks.6.mlp.fc2: {site: stages.2.blocks.6.mlp.fc2, kind: conv, signature: '1280 to 320, 1x1', shapes: [16x1280x8x8], training: true, autocast: bf16, takes: nhwc bf16, runs: nhwc bf16, gives: nhwc bf16, reads: 39, writes: 18}
    stages.2.blocks.7.conv_dw: {site: stages.2.blocks.7.norm, kind: conv, signature: '320 to 320 in 320 groups, 7x7', shapes: [16x320x8x8], training: true, autocast: bf16, takes: nhwc fp32, runs: nhwc bf16, gives: nhwc bf16, reads: 18, writes: 40}
    stages.2.blocks.7.norm: {site: stages.2.blocks.7.norm, kind: layer, signature: 320 channels, shapes: [16x320x8x8], training: true, autocast: bf16, takes: nhwc bf16, runs: nhwc bf16, gives: nhwc bf16, reads: 40, writes: 41, conv: stages.2.blocks.7.conv_dw}
    stages.2.blocks.7.mlp.fc1: {site: stages.2.blocks.7.mlp.fc1, kind: conv, signature: '320 to 1280, 1x1', shapes: [16x320x8x8], training: true, autocast: bf16, takes: nhwc bf16, runs: nhwc bf16, gives: nhwc bf16, reads: 41, writes: 42}
    stages.2.blocks.7.mlp.fc2: {site: stages.2.blocks.7.mlp.fc2, kind: conv, signature: '1280 to 320, 1x1', shapes: [16x1280x8x8], training: true, autocast: bf16, takes: nhwc bf16, runs: nhwc bf16, gives: nhwc bf16, reads: 42, writes: 18}
    stages.3.downsample.0: {site: stages.3.downsample.0, kind: layer, signature: 320 channels, shapes: [16x320x8x8], training: true, autocast: bf16, takes: nhwc fp32, runs: nhwc fp32, gives: nhwc fp32, reads: 18, writes: 43}
    stages.3.downsample.1: {site: stages.3.downsample.1, kind: conv, signature: '320 to 640, 2x2', shapes: [16x320x8x8], training: true, autocast: bf16, takes: nhwc fp32, runs: nhwc bf16, gives: nhwc bf16, reads: 43, writes: 44}
    stages.3.blocks.0.conv_dw: {site: stages.3.blocks.0.norm, kind: conv, signature: '640 to 640 in 640 groups, 7x7', shapes: [16x640x4x4], training: true, autocast: bf16, takes: nhwc bf16, runs: nhwc bf16, gives: nhwc bf16, reads: 44, writes: 45}
    stages.3.blocks.0.norm: {site: stages.3.blocks.0.norm, kind: layer, signature: 640 channels, shapes: [16x640x4x4], training: true, autocast: bf16, takes: nhwc bf16, runs: nhwc bf16, gives: nhwc bf16, reads: 45, writes: 46, conv: stages.3.blocks.0.conv_dw}
    stages.3.blocks.0.mlp.fc1: {site: stages.3.blocks.0.mlp.fc1, kind: conv, signature: '640 to 2560, 1x1', shapes: [16x640x4x4], training: true, autocast: bf16, takes: nhwc bf16, runs: nhwc bf16, gives: nhwc bf16, reads: 46, writes: 47}
    stages.3.blocks.0.mlp.fc2: {site: stages.3.blocks.0.mlp.fc2, kind: conv, signature: '2560 to 640, 1x1', shapes: [16x2560x4x4], training: true, autocast: bf16, takes: nhwc bf16, runs: nhwc bf16, gives: nhwc bf16, reads: 47, writes: 44}
    stages.3.blocks.1.conv_dw: {site: stages.3.blocks.1.norm, kind: conv, signature: '640 to 640 in 640 groups, 7x7', shapes: [16x640x4x4], training: true, autocast: bf16, takes: nhwc fp32, runs: nhwc bf16, gives: nhwc bf16, reads: 44, writes: 48}
    stages.3.blocks.1.norm: {site: stages.3.blocks.1.norm, kind: layer, signature: 640 channels, shapes: [16x640x4x4], training: true, autocast: bf16, takes: nhwc bf16, runs: nhwc bf16, gives: nhwc bf16, reads: 48, writes: 49, conv: stages.3.blocks.1.conv_dw}
    stages.3.blocks.1.mlp.fc1: {site: stages.3.blocks.1.mlp.fc1, kind: conv, signature: '640 to 2560, 1x1', shapes: [16x640x4x4], training: true, autocast: bf16, takes: nhwc bf16, runs: nhwc bf16, gives: nhwc bf16, reads: 49, writes: 50}
    stages.3.blocks.1.mlp.fc2: {site: stages.3.blocks.1.mlp.fc2, kind: conv, signature: '2560 to 640, 1x1', shapes: [16x2560x4x4], training: true, autocast: bf16, takes: nhwc bf16, runs: nhwc bf16, gives: nhwc bf16, reads: 50, writes: 44}
    head.norm: {site: head.norm, kind: layer, signature: 640 channels, shapes: [16x640x1x1], training: true, autocast: bf16, takes: nhwc fp32, runs: nhwc fp32, gives: nhwc fp32, reads: 44, writes: 51}
  networks:
  - {module: '', training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [2], weights: fp32, inputs: [16x3x128x128]}
  - {module: stem, training: true, autocast: bf16, layout: nhwc, returns: [nhwc bf16], ranks: [4], weights: fp32, inputs: [16x3x128x128], inner: true}
  - {module: stages, training: true, autocast: bf16, layout: nhwc, returns: [nhwc fp32], ranks: [4], weights: fp32, inputs: [16x80x32x32], inner: true}
  - {module: stages.0, training: true, autocast: bf16, layout: nhwc, returns: [nhwc fp32], ranks: [4], weights: fp32, inputs: [16x80x32x32], inner: true}
  - {module: stages.1, training: true, autocast: bf16, layout: nhwc, returns: [nhwc fp32], ranks: [4], weights: fp32, inputs: [16x80x32x32], inner: true}
  - {module: stages.2, training: true, autocast: bf16, layout: nhwc, returns: [nhwc fp32], ranks: [4], weights: fp32, inputs: [16x160x16x16], inner: true}
  - {module: stages.3, training: true, autocast: bf16, layout: nhwc, returns: [nhwc fp32], ranks: [4], weights: fp32, inputs: [16x320x8x8], inner: true}
  - {module: head, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [2], weights: fp32, inputs: [16x640x4x4], inner: true}
  rewrites:
    bias stem: {kind: bias, module: stem, layers: [stem.0, stem.1]}
    bias stages.0.blocks.0: {kind: bias, module: stages.0.blocks.0, layers: [stages.0.blocks.0.conv_dw, stages.0.blocks.0.norm]}
    bias stages.0.blocks.1: {kind: bias, module: stages.0.blocks.1, layers: [stages.0.blocks.1.conv_dw, stages.0.blocks.1.norm]}
    bias stages.1.blocks.0: {kind: bias, module: stages.1.blocks.0, layers: [stages.1.blocks.0.conv_dw, stages.1.blocks.0.norm]}
    bias stages.1.blocks.1: {kind: bias, module: stages.1.blocks.1, layers: [stages.1.blocks.1.conv_dw, stages.1.blocks.1.norm]}
    bias stages.2.blocks.0: {kind: bias, module: stages.2.blocks.0, layers: [stages.2.blocks.0.conv_dw, stages.2.blocks.0.norm]}
    bias stages.2.blocks.1: {kind: bias, module: stages.2.blocks.1, layers: [stages.2.blocks.1.conv_dw, stages.2.blocks.1.norm]}
    bias stages.2.blocks.2: {kind: bias, module: stages.2.blocks.2, layers: [stages.2.blocks.2.conv_dw, stages.2.blocks.2.norm]}
    bias stages.2.blocks.3: {kind: bias, module: stages.2.blocks.3, layers: [stages.2.blocks.3.conv_dw, stages.2.blocks.3.norm]}
    bias stages.2.blocks.4: {kind: bias, module: stages.2.blocks.4, layers: [stages.2.blocks.4.conv_dw, stages.2.blocks.4.norm]}
    bias stages.2.blocks.5: {kind: bias, module: stages.2.blocks.5, layers: [stages.2.blocks.5.conv_dw, stages.2.blocks.5.norm]}
    bias stages.2.blocks.6: {kind: bias, module: stages.2.blocks.6, layers: [stages.2.blocks.6.conv_dw, stages.2.blocks.6.norm]}
    bias stages.2.blocks.7: {kind: bias, module: stages.2.blocks.7, layers: [stages.2.blocks.7.conv_dw, stages.2.blocks.7.norm]}
    bias stages.3.blocks.0: {kind: bias, module: stages.3.blocks.0, layers: [stages.3.blocks.0.conv_dw, stages.3.blocks.0.norm]}
    bias stages.3.blocks.1: {kind: bias, module: stages.3.blocks.1, layers: [stages.3.blocks.1.conv_dw, stages.3.blocks.1.norm]}

# Shows that the file is whole.
end: true
