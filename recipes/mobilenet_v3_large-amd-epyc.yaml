# An autotune recipe. `autotune show FILE` explains it.
format: 2
model: MobileNetV3
precision: bf16-mixed

# Yours to edit. A site is a norm with its convolution; delete its line to run it stock.
# layout: nchw or nhwc. precision: fp32, bf16 or fp16.
# Optional: kernel, conv_kernel, fuse, norm_layout, norm_precision.
sites:
  features.0.1: {layout: nhwc, precision: fp32, kernel: numba, fuse: true, norm_precision: bf16}
  features.1.block.0.1: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  features.1.block.1.1: {layout: nhwc, precision: bf16, kernel: numba}
  features.2.block.0.1: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  features.2.block.1.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: depthwise, fuse: true}
  features.2.block.2.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul}
  features.3.block.0.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul, fuse: true}
  features.3.block.1.1: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  features.3.block.2.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul}
  features.4.block.0.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul, fuse: true}
  features.4.block.1.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: depthwise, fuse: true}
  features.4.block.2.fc1: {layout: nhwc, precision: bf16, conv_kernel: matmul}
  features.4.block.2.fc2: {layout: nhwc, precision: bf16, conv_kernel: matmul}
  features.4.block.3.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul}
  features.5.block.0.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul, fuse: true}
  features.5.block.1.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: depthwise, fuse: true}
  features.5.block.2.fc1: {layout: nhwc, precision: fp32, conv_kernel: matmul}
  features.5.block.2.fc2: {layout: nhwc, precision: bf16, conv_kernel: matmul}
  features.5.block.3.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul}
  features.6.block.0.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul, fuse: true}
  features.6.block.1.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: depthwise, fuse: true}
  features.6.block.2.fc1: {layout: nhwc, precision: fp32, conv_kernel: matmul}
  features.6.block.2.fc2: {layout: nhwc, precision: bf16, conv_kernel: matmul}
  features.6.block.3.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul}
  features.7.block.0.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul, fuse: true}
  features.7.block.1.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: depthwise, fuse: true}
  features.7.block.2.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul}
  features.8.block.0.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul, fuse: true}
  features.8.block.1.1: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  features.8.block.2.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul}
  features.9.block.0.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul, fuse: true}
  features.9.block.1.1: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  features.9.block.2.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul}
  features.10.block.0.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul, fuse: true}
  features.10.block.1.1: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  features.10.block.2.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul}
  features.11.block.0.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul, fuse: true}
  features.11.block.1.1: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  features.11.block.2.fc1: {layout: nhwc, precision: bf16, conv_kernel: matmul}
  features.11.block.2.fc2: {layout: nhwc, precision: bf16, conv_kernel: matmul}
  features.11.block.3.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul}
  features.12.block.0.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul, fuse: true}
  features.12.block.1.1: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  features.12.block.2.fc1: {layout: nhwc, precision: bf16, conv_kernel: matmul}
  features.12.block.2.fc2: {layout: nhwc, precision: bf16, conv_kernel: matmul}
  features.12.block.3.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul}
  features.13.block.0.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul, fuse: true}
  features.13.block.1.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: depthwise, fuse: true, norm_precision: fp32}
  features.13.block.2.fc1: {layout: nhwc, precision: bf16, conv_kernel: matmul}
  features.13.block.2.fc2: {layout: nhwc, precision: bf16, conv_kernel: matmul}
  features.13.block.3.1: {layout: nhwc, precision: bf16, conv_kernel: matmul}
  features.14.block.0.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul, fuse: true}
  features.14.block.1.1: {layout: nhwc, precision: fp32, kernel: numba, conv_kernel: depthwise, fuse: true}
  features.14.block.2.fc1: {layout: nhwc, precision: bf16, conv_kernel: matmul}
  features.14.block.2.fc2: {layout: nhwc, precision: bf16, conv_kernel: matmul}
  features.14.block.3.1: {layout: nhwc, precision: bf16, conv_kernel: matmul}
  features.15.block.0.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul, fuse: true}
  features.15.block.1.1: {layout: nhwc, precision: fp32, kernel: numba, conv_kernel: depthwise, fuse: true}
  features.15.block.2.fc1: {layout: nhwc, precision: bf16, conv_kernel: matmul}
  features.15.block.2.fc2: {layout: nhwc, precision: bf16, conv_kernel: matmul}
  features.15.block.3.1: {layout: nhwc, precision: bf16, conv_kernel: matmul}
  features.16.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul, fuse: true}

# Ops between sites that are fused or kept in NHWC. Delete a name to run those ops stock.
rewrites:
- residual features.1
- residual features.3
- residual features.5
- residual features.6
- residual features.8
- residual features.9
- residual features.10
- residual features.12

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
  gain_over_stock: {value: 2.971, low: 2.713, high: 3.253}
  gain_over_best_uniform: {value: 2.269, low: 1.845, high: 2.791}
  best_uniform: uniform nhwc fp32
  timings:
  - {name: stock, ms: {value: 255.9, low: 235.3, high: 278.4}, samples: 5, peak_mb: 210.56}
  - {name: uniform nchw bf16, ms: {value: 255.9, low: 235.3, high: 278.4}, samples: 5, peak_mb: 210.56}
  - {name: uniform nhwc bf16, ms: {value: 281.6, low: 245.5, high: 323.0}, samples: 3, peak_mb: 210.56}
  - {name: uniform nchw fp32, ms: {value: 447.8, low: 447.8, high: 447.8}, samples: 0, abandoned: true}
  - {name: uniform nhwc fp32, ms: {value: 195.5, low: 158.2, high: 241.6}, samples: 5, peak_mb: 377.41}
  - {name: recipe, ms: {value: 86.14, low: 81.49, high: 91.06}, samples: 5, peak_mb: 195.97}
  budget_seconds: 300.0
  tuning_seconds: 52.2
  trials: 13
  conversions:
    stock: 0
    recipe: 1
  alternatives:
    features.0.0: {nchw fp32 stock: 1.21, nhwc fp32 stock: 1.1, nchw bf16 stock: 1.45, nhwc bf16 stock: 0.928}
    features.0.1: {nchw fp32 stock: 1.96, nhwc fp32 stock: 1.34, nhwc fp32 numba fused: 0.994, nchw bf16 stock: 0.701, nhwc bf16 stock: 1.2, nhwc bf16 numba fused: 0.565}
    features.1.block.0.0: {nchw fp32 stock: 2.97, nhwc fp32 stock: 1.84, nhwc fp32 depthwise: 2.84, nchw bf16 stock: 3.75, nhwc bf16 stock: 1.27, nhwc bf16 depthwise: 1.32}
    features.1.block.0.1: {nchw fp32 stock: 1.95, nhwc fp32 stock: 1.34, nhwc fp32 numba fused: 0.826, nchw bf16 stock: 0.655, nhwc bf16 stock: 1.22, nhwc bf16 numba fused: 0.776}
    features.1.block.1.0: {nhwc fp32 stock: 1.13, nchw bf16 stock: 2.43, nhwc bf16 stock: 0.606, nhwc bf16 matmul: 1.03, nchw fp32 stock: 'slow: about 3.08 ms, far behind the best choice', nhwc fp32 matmul: 'slow: about 3.08 ms, far behind the best choice'}
    features.1.block.1.1: {nchw fp32 stock: 1.93, nhwc fp32 stock: 1.33, nhwc fp32 numba: 0.656, nchw bf16 stock: 0.667, nhwc bf16 stock: 1.21, nhwc bf16 numba: 0.486}
    features.2.block.0.0: {nhwc bf16 stock: 1.8, nhwc bf16 matmul: 2.6, nchw fp32 stock: 'slow: about 43.7 ms, far behind the best choice', nhwc fp32 stock: 'slow: about 40.1 ms, far behind the best choice', nhwc fp32 matmul: 'slow: about 46.8 ms, far behind the best choice', nchw bf16 stock: 'slow: about 23.8 ms, far behind the best choice'}
    features.2.block.0.1: {nhwc fp32 stock: 6.08, nhwc fp32 numba fused: 6.05, nchw bf16 stock: 3.79, nhwc bf16 stock: 3.31, nhwc bf16 numba fused: 2.36, nchw fp32 stock: 'slow: about 39.4 ms, far behind the best choice'}
    features.2.block.1.0: {nhwc fp32 stock: 3.1, nhwc fp32 depthwise: 5.07, nhwc bf16 depthwise: 3.36, nchw fp32 stock: 'slow: about 118 ms, far behind the best choice', nchw bf16 stock: 'slow: about 29.9 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 22.7 ms, far behind the best choice'}
    features.2.block.1.1: {nchw fp32 stock: 1.96, nhwc fp32 stock: 0.953, nhwc fp32 numba fused: 0.777, nchw bf16 stock: 0.634, nhwc bf16 stock: 0.984, nhwc bf16 numba fused: 0.559}
    features.2.block.2.0: {nchw fp32 stock: 2.42, nhwc fp32 stock: 1.63, nhwc fp32 matmul: 2.35, nchw bf16 stock: 2.02, nhwc bf16 stock: 0.856, nhwc bf16 matmul: 0.843}
    features.2.block.2.1: {nchw fp32 stock: 0.821, nhwc fp32 stock: 1.09, nhwc fp32 numba: 0.248, nchw bf16 stock: 0.251, nhwc bf16 stock: 1.43, nhwc bf16 numba: 0.2}
    features.3.block.0.0: {nchw fp32 stock: 3.66, nhwc fp32 stock: 1.53, nhwc fp32 matmul: 3.23, nchw bf16 stock: 1.97, nhwc bf16 stock: 0.856, nhwc bf16 matmul: 1.0}
    features.3.block.0.1: {nchw fp32 stock: 2.25, nhwc fp32 stock: 1.81, nhwc fp32 numba fused: 1.03, nchw bf16 stock: 0.716, nhwc bf16 stock: 1.68, nhwc bf16 numba fused: 0.631}
    features.3.block.1.0: {nhwc fp32 stock: 2.72, nhwc fp32 depthwise: 2.79, nchw bf16 stock: 3.3, nhwc bf16 stock: 1.06, nhwc bf16 depthwise: 2.06, nchw fp32 stock: 'slow: about 5.48 ms, far behind the best choice'}
    features.3.block.1.1: {nchw fp32 stock: 2.25, nhwc fp32 stock: 1.81, nhwc fp32 numba fused: 1.03, nchw bf16 stock: 0.716, nhwc bf16 stock: 1.68, nhwc bf16 numba fused: 0.631}
    features.3.block.2.0: {nchw fp32 stock: 3.59, nhwc fp32 stock: 1.9, nhwc fp32 matmul: 3.3, nchw bf16 stock: 2.2, nhwc bf16 stock: 0.932, nhwc bf16 matmul: 0.892}
    features.3.block.2.1: {nchw fp32 stock: 0.821, nhwc fp32 stock: 1.09, nhwc fp32 numba: 0.248, nchw bf16 stock: 0.251, nhwc bf16 stock: 1.43, nhwc bf16 numba: 0.2}
    features.4.block.0.0: {nchw fp32 stock: 3.66, nhwc fp32 stock: 1.53, nhwc fp32 matmul: 3.23, nchw bf16 stock: 1.97, nhwc bf16 stock: 0.856, nhwc bf16 matmul: 1.0}
    features.4.block.0.1: {nchw fp32 stock: 2.25, nhwc fp32 stock: 1.81, nhwc fp32 numba fused: 1.03, nchw bf16 stock: 0.716, nhwc bf16 stock: 1.68, nhwc bf16 numba fused: 0.631}
    features.4.block.1.0: {nhwc fp32 stock: 2.75, nhwc fp32 depthwise: 1.74, nhwc bf16 depthwise: 1.26, nchw fp32 stock: 'slow: about 7.25 ms, far behind the best choice', nchw bf16 stock: 'slow: about 33.3 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 33.9 ms, far behind the best choice'}
    features.4.block.1.1: {nchw fp32 stock: 0.631, nhwc fp32 stock: 0.549, nhwc fp32 numba fused: 0.203, nchw bf16 stock: 0.277, nhwc bf16 stock: 0.693, nhwc bf16 numba fused: 0.204}
    features.4.block.2.fc1: {nchw fp32 stock: 0.193, nhwc fp32 stock: 0.181, nhwc fp32 matmul: 0.0881, nchw bf16 stock: 0.221, nhwc bf16 stock: 0.2, nhwc bf16 matmul: 0.17}
    features.4.block.2.fc2: {nchw fp32 stock: 0.192, nhwc fp32 stock: 0.18, nhwc fp32 matmul: 0.0848, nchw bf16 stock: 0.236, nhwc bf16 stock: 0.202, nhwc bf16 matmul: 0.169}
    features.4.block.3.0: {nchw fp32 stock: 1.23, nhwc fp32 stock: 0.578, nhwc fp32 matmul: 0.924, nchw bf16 stock: 0.754, nhwc bf16 stock: 0.382, nhwc bf16 matmul: 0.449}
    features.4.block.3.1: {nchw fp32 stock: 0.303, nhwc fp32 stock: 0.347, nhwc fp32 numba: 0.192, nchw bf16 stock: 0.128, nhwc bf16 stock: 0.45, nhwc bf16 numba: 0.116}
    features.5.block.0.0: {nchw fp32 stock: 1.43, nhwc fp32 stock: 0.789, nhwc fp32 matmul: 1.53, nchw bf16 stock: 1.13, nhwc bf16 stock: 0.509, nhwc bf16 matmul: 0.565}
    features.5.block.0.1: {nchw fp32 stock: 0.861, nhwc fp32 stock: 0.631, nhwc fp32 numba fused: 0.361, nchw bf16 stock: 0.357, nhwc bf16 stock: 0.729, nhwc bf16 numba fused: 0.336}
    features.5.block.1.0: {nhwc fp32 stock: 3.3, nhwc fp32 depthwise: 1.6, nhwc bf16 stock: 5.99, nhwc bf16 depthwise: 1.27, nchw fp32 stock: 'slow: about 9.59 ms, far behind the best choice', nchw bf16 stock: 'slow: about 8.03 ms, far behind the best choice'}
    features.5.block.1.1: {nchw fp32 stock: 0.861, nhwc fp32 stock: 0.631, nhwc fp32 numba fused: 0.361, nchw bf16 stock: 0.357, nhwc bf16 stock: 0.729, nhwc bf16 numba fused: 0.336}
    features.5.block.2.fc1: {nchw fp32 stock: 0.372, nhwc fp32 stock: 0.184, nhwc fp32 matmul: 0.164, nchw bf16 stock: 0.216, nhwc bf16 stock: 0.206, nhwc bf16 matmul: 0.325}
    features.5.block.2.fc2: {nchw fp32 stock: 0.19, nhwc fp32 stock: 0.187, nhwc fp32 matmul: 0.0836, nchw bf16 stock: 0.216, nhwc bf16 stock: 0.187, nhwc bf16 matmul: 0.175}
    features.5.block.3.0: {nchw fp32 stock: 1.44, nhwc fp32 stock: 0.81, nhwc fp32 matmul: 1.5, nchw bf16 stock: 1.1, nhwc bf16 stock: 0.523, nhwc bf16 matmul: 0.495}
    features.5.block.3.1: {nchw fp32 stock: 0.303, nhwc fp32 stock: 0.347, nhwc fp32 numba: 0.192, nchw bf16 stock: 0.128, nhwc bf16 stock: 0.45, nhwc bf16 numba: 0.116}
    features.6.block.0.0: {nchw fp32 stock: 1.43, nhwc fp32 stock: 0.789, nhwc fp32 matmul: 1.53, nchw bf16 stock: 1.13, nhwc bf16 stock: 0.509, nhwc bf16 matmul: 0.565}
    features.6.block.0.1: {nchw fp32 stock: 0.861, nhwc fp32 stock: 0.631, nhwc fp32 numba fused: 0.361, nchw bf16 stock: 0.357, nhwc bf16 stock: 0.729, nhwc bf16 numba fused: 0.336}
    features.6.block.1.0: {nhwc fp32 stock: 3.3, nhwc fp32 depthwise: 1.6, nhwc bf16 stock: 5.99, nhwc bf16 depthwise: 1.27, nchw fp32 stock: 'slow: about 9.59 ms, far behind the best choice', nchw bf16 stock: 'slow: about 8.03 ms, far behind the best choice'}
    features.6.block.1.1: {nchw fp32 stock: 0.861, nhwc fp32 stock: 0.631, nhwc fp32 numba fused: 0.361, nchw bf16 stock: 0.357, nhwc bf16 stock: 0.729, nhwc bf16 numba fused: 0.336}
    features.6.block.2.fc1: {nchw fp32 stock: 0.372, nhwc fp32 stock: 0.184, nhwc fp32 matmul: 0.164, nchw bf16 stock: 0.216, nhwc bf16 stock: 0.206, nhwc bf16 matmul: 0.325}
    features.6.block.2.fc2: {nchw fp32 stock: 0.19, nhwc fp32 stock: 0.187, nhwc fp32 matmul: 0.0836, nchw bf16 stock: 0.216, nhwc bf16 stock: 0.187, nhwc bf16 matmul: 0.175}
    features.6.block.3.0: {nchw fp32 stock: 1.44, nhwc fp32 stock: 0.81, nhwc fp32 matmul: 1.5, nchw bf16 stock: 1.1, nhwc bf16 stock: 0.523, nhwc bf16 matmul: 0.495}
    features.6.block.3.1: {nchw fp32 stock: 0.303, nhwc fp32 stock: 0.347, nhwc fp32 numba: 0.192, nchw bf16 stock: 0.128, nhwc bf16 stock: 0.45, nhwc bf16 numba: 0.116}
    features.7.block.0.0: {nchw fp32 stock: 2.07, nhwc fp32 stock: 1.17, nhwc fp32 matmul: 2.9, nchw bf16 stock: 1.68, nhwc bf16 stock: 0.81, nhwc bf16 matmul: 0.807}
    features.7.block.0.1: {nchw fp32 stock: 2.16, nhwc fp32 stock: 0.908, nhwc fp32 numba fused: 0.904, nchw bf16 stock: 0.642, nhwc bf16 stock: 0.843, nhwc bf16 numba fused: 0.528}
    features.7.block.1.0: {nchw fp32 stock: 2.03, nhwc fp32 stock: 0.915, nhwc fp32 depthwise: 1.23, nhwc bf16 depthwise: 0.935, nchw bf16 stock: 'slow: about 31.5 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 31.3 ms, far behind the best choice'}
    features.7.block.1.1: {nchw fp32 stock: 0.537, nhwc fp32 stock: 0.226, nhwc fp32 numba fused: 0.23, nchw bf16 stock: 0.603, nhwc bf16 stock: 0.206, nhwc bf16 numba fused: 0.16}
    features.7.block.2.0: {nchw fp32 stock: 0.778, nhwc fp32 stock: 0.664, nhwc fp32 matmul: 1.15, nchw bf16 stock: 0.755, nhwc bf16 stock: 0.435, nhwc bf16 matmul: 0.445}
    features.7.block.2.1: {nchw fp32 stock: 0.175, nhwc fp32 stock: 0.113, nhwc fp32 numba: 0.193, nchw bf16 stock: 0.135, nhwc bf16 stock: 0.132, nhwc bf16 numba: 0.131}
    features.8.block.0.0: {nchw fp32 stock: 0.841, nhwc fp32 stock: 0.563, nhwc fp32 matmul: 0.961, nchw bf16 stock: 0.617, nhwc bf16 stock: 0.534, nhwc bf16 matmul: 0.383}
    features.8.block.0.1: {nchw fp32 stock: 0.497, nhwc fp32 stock: 0.241, nhwc fp32 numba fused: 0.171, nchw bf16 stock: 0.198, nhwc bf16 stock: 0.364, nhwc bf16 numba fused: 0.191}
    features.8.block.1.0: {nchw fp32 stock: 0.867, nhwc fp32 stock: 0.506, nhwc fp32 depthwise: 0.684, nchw bf16 stock: 0.893, nhwc bf16 stock: 0.386, nhwc bf16 depthwise: 0.796}
    features.8.block.1.1: {nchw fp32 stock: 0.497, nhwc fp32 stock: 0.241, nhwc fp32 numba fused: 0.171, nchw bf16 stock: 0.198, nhwc bf16 stock: 0.364, nhwc bf16 numba fused: 0.191}
    features.8.block.2.0: {nchw fp32 stock: 0.805, nhwc fp32 stock: 0.832, nhwc fp32 matmul: 1.12, nchw bf16 stock: 0.691, nhwc bf16 stock: 0.554, nhwc bf16 matmul: 0.393}
    features.8.block.2.1: {nchw fp32 stock: 0.175, nhwc fp32 stock: 0.113, nhwc fp32 numba: 0.193, nchw bf16 stock: 0.135, nhwc bf16 stock: 0.132, nhwc bf16 numba: 0.131}
    features.9.block.0.0: {nchw fp32 stock: 0.765, nhwc fp32 stock: 0.507, nhwc fp32 matmul: 0.95, nchw bf16 stock: 0.609, nhwc bf16 stock: 0.399, nhwc bf16 matmul: 0.377}
    features.9.block.0.1: {nchw fp32 stock: 0.413, nhwc fp32 stock: 0.22, nhwc fp32 numba fused: 0.234, nchw bf16 stock: 0.202, nhwc bf16 stock: 0.396, nhwc bf16 numba fused: 0.15}
    features.9.block.1.0: {nchw fp32 stock: 0.779, nhwc fp32 stock: 0.422, nhwc fp32 depthwise: 0.655, nchw bf16 stock: 0.75, nhwc bf16 stock: 0.399, nhwc bf16 depthwise: 0.629}
    features.9.block.1.1: {nchw fp32 stock: 0.413, nhwc fp32 stock: 0.22, nhwc fp32 numba fused: 0.234, nchw bf16 stock: 0.202, nhwc bf16 stock: 0.396, nhwc bf16 numba fused: 0.15}
    features.9.block.2.0: {nchw fp32 stock: 0.724, nhwc fp32 stock: 0.505, nhwc fp32 matmul: 0.927, nchw bf16 stock: 0.583, nhwc bf16 stock: 0.382, nhwc bf16 matmul: 0.396}
    features.9.block.2.1: {nchw fp32 stock: 0.175, nhwc fp32 stock: 0.113, nhwc fp32 numba: 0.193, nchw bf16 stock: 0.135, nhwc bf16 stock: 0.132, nhwc bf16 numba: 0.131}
    features.10.block.0.0: {nchw fp32 stock: 0.765, nhwc fp32 stock: 0.507, nhwc fp32 matmul: 0.95, nchw bf16 stock: 0.609, nhwc bf16 stock: 0.399, nhwc bf16 matmul: 0.377}
    features.10.block.0.1: {nchw fp32 stock: 0.413, nhwc fp32 stock: 0.22, nhwc fp32 numba fused: 0.234, nchw bf16 stock: 0.202, nhwc bf16 stock: 0.396, nhwc bf16 numba fused: 0.15}
    features.10.block.1.0: {nchw fp32 stock: 0.779, nhwc fp32 stock: 0.422, nhwc fp32 depthwise: 0.655, nchw bf16 stock: 0.75, nhwc bf16 stock: 0.399, nhwc bf16 depthwise: 0.629}
    features.10.block.1.1: {nchw fp32 stock: 0.413, nhwc fp32 stock: 0.22, nhwc fp32 numba fused: 0.234, nchw bf16 stock: 0.202, nhwc bf16 stock: 0.396, nhwc bf16 numba fused: 0.15}
    features.10.block.2.0: {nchw fp32 stock: 0.724, nhwc fp32 stock: 0.505, nhwc fp32 matmul: 0.927, nchw bf16 stock: 0.583, nhwc bf16 stock: 0.382, nhwc bf16 matmul: 0.396}
    features.10.block.2.1: {nchw fp32 stock: 0.175, nhwc fp32 stock: 0.113, nhwc fp32 numba: 0.193, nchw bf16 stock: 0.135, nhwc bf16 stock: 0.132, nhwc bf16 numba: 0.131}
    features.11.block.0.0: {nchw fp32 stock: 1.51, nhwc fp32 stock: 1.09, nhwc fp32 matmul: 2.56, nchw bf16 stock: 1.1, nhwc bf16 stock: 0.775, nhwc bf16 matmul: 0.795}
    features.11.block.0.1: {nchw fp32 stock: 1.04, nhwc fp32 stock: 0.354, nhwc fp32 numba fused: 0.396, nchw bf16 stock: 0.981, nhwc bf16 stock: 0.565, nhwc bf16 numba fused: 0.402}
    features.11.block.1.0: {nchw fp32 stock: 1.54, nhwc fp32 stock: 0.67, nhwc fp32 depthwise: 1.1, nchw bf16 stock: 1.24, nhwc bf16 stock: 0.509, nhwc bf16 depthwise: 0.862}
    features.11.block.1.1: {nchw fp32 stock: 1.04, nhwc fp32 stock: 0.354, nhwc fp32 numba fused: 0.396, nchw bf16 stock: 0.981, nhwc bf16 stock: 0.565, nhwc bf16 numba fused: 0.402}
    features.11.block.2.fc1: {nchw fp32 stock: 0.541, nhwc fp32 stock: 0.445, nhwc fp32 matmul: 0.211, nchw bf16 stock: 0.552, nhwc bf16 stock: 0.515, nhwc bf16 matmul: 0.305}
    features.11.block.2.fc2: {nchw fp32 stock: 0.517, nhwc fp32 stock: 0.506, nhwc fp32 matmul: 0.254, nchw bf16 stock: 0.534, nhwc bf16 stock: 0.55, nhwc bf16 matmul: 0.339}
    features.11.block.3.0: {nchw fp32 stock: 2.09, nhwc fp32 stock: 1.69, nhwc fp32 matmul: 3.49, nchw bf16 stock: 1.57, nhwc bf16 stock: 1.19, nhwc bf16 matmul: 1.08}
    features.11.block.3.1: {nchw fp32 stock: 0.223, nhwc fp32 stock: 0.152, nhwc fp32 numba: 0.172, nchw bf16 stock: 0.163, nhwc bf16 stock: 0.158, nhwc bf16 numba: 0.143}
    features.12.block.0.0: {nhwc fp32 stock: 2.75, nhwc fp32 matmul: 5.63, nchw bf16 stock: 2.31, nhwc bf16 stock: 1.31, nhwc bf16 matmul: 1.17, nchw fp32 stock: 'slow: about 8.32 ms, far behind the best choice'}
    features.12.block.0.1: {nchw fp32 stock: 1.31, nhwc fp32 stock: 0.533, nhwc fp32 numba fused: 0.427, nchw bf16 stock: 1.13, nhwc bf16 stock: 0.54, nhwc bf16 numba fused: 0.483}
    features.12.block.1.0: {nchw fp32 stock: 2.18, nhwc fp32 stock: 0.884, nhwc fp32 depthwise: 1.32, nchw bf16 stock: 1.91, nhwc bf16 stock: 0.485, nhwc bf16 depthwise: 1.02}
    features.12.block.1.1: {nchw fp32 stock: 1.31, nhwc fp32 stock: 0.533, nhwc fp32 numba fused: 0.427, nchw bf16 stock: 1.13, nhwc bf16 stock: 0.54, nhwc bf16 numba fused: 0.483}
    features.12.block.2.fc1: {nchw fp32 stock: 0.605, nhwc fp32 stock: 0.609, nhwc fp32 matmul: 0.326, nchw bf16 stock: 0.791, nhwc bf16 stock: 0.621, nhwc bf16 matmul: 0.349}
    features.12.block.2.fc2: {nchw fp32 stock: 0.561, nhwc fp32 stock: 0.531, nhwc fp32 matmul: 0.292, nchw bf16 stock: 0.667, nhwc bf16 stock: 0.666, nhwc bf16 matmul: 0.453}
    features.12.block.3.0: {nchw fp32 stock: 2.8, nhwc fp32 stock: 2.24, nhwc fp32 matmul: 4.49, nchw bf16 stock: 2.02, nhwc bf16 stock: 1.39, nhwc bf16 matmul: 1.18}
    features.12.block.3.1: {nchw fp32 stock: 0.223, nhwc fp32 stock: 0.152, nhwc fp32 numba: 0.172, nchw bf16 stock: 0.163, nhwc bf16 stock: 0.158, nhwc bf16 numba: 0.143}
    features.13.block.0.0: {nhwc fp32 stock: 2.75, nhwc fp32 matmul: 5.63, nchw bf16 stock: 2.31, nhwc bf16 stock: 1.31, nhwc bf16 matmul: 1.17, nchw fp32 stock: 'slow: about 8.32 ms, far behind the best choice'}
    features.13.block.0.1: {nchw fp32 stock: 1.31, nhwc fp32 stock: 0.533, nhwc fp32 numba fused: 0.427, nchw bf16 stock: 1.13, nhwc bf16 stock: 0.54, nhwc bf16 numba fused: 0.483}
    features.13.block.1.0: {nhwc fp32 stock: 2.28, nhwc fp32 depthwise: 0.974, nhwc bf16 depthwise: 0.908, nchw fp32 stock: 'slow: about 6.88 ms, far behind the best choice', nchw bf16 stock: 'slow: about 48.5 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 43.3 ms, far behind the best choice'}
    features.13.block.1.1: {nchw fp32 stock: 0.403, nhwc fp32 stock: 0.137, nhwc fp32 numba fused: 0.142, nchw bf16 stock: 0.559, nhwc bf16 stock: 0.24, nhwc bf16 numba fused: 0.137}
    features.13.block.2.fc1: {nchw fp32 stock: 0.605, nhwc fp32 stock: 0.609, nhwc fp32 matmul: 0.326, nchw bf16 stock: 0.791, nhwc bf16 stock: 0.621, nhwc bf16 matmul: 0.349}
    features.13.block.2.fc2: {nchw fp32 stock: 0.561, nhwc fp32 stock: 0.531, nhwc fp32 matmul: 0.292, nchw bf16 stock: 0.667, nhwc bf16 stock: 0.666, nhwc bf16 matmul: 0.453}
    features.13.block.3.0: {nchw fp32 stock: 0.978, nhwc fp32 stock: 0.978, nhwc fp32 matmul: 1.56, nchw bf16 stock: 0.923, nhwc bf16 stock: 0.851, nhwc bf16 matmul: 0.584}
    features.13.block.3.1: {nchw fp32 stock: 0.124, nhwc fp32 stock: 0.0843, nhwc fp32 numba: 0.125, nchw bf16 stock: 0.194, nhwc bf16 stock: 0.0785, nhwc bf16 numba: 0.0965}
    features.14.block.0.0: {nchw fp32 stock: 1.25, nhwc fp32 stock: 1.13, nhwc fp32 matmul: 2.41, nchw bf16 stock: 1.06, nhwc bf16 stock: 0.823, nhwc bf16 matmul: 0.717}
    features.14.block.0.1: {nchw fp32 stock: 0.799, nhwc fp32 stock: 0.241, nhwc fp32 numba fused: 0.232, nchw bf16 stock: 1.12, nhwc bf16 stock: 0.268, nhwc bf16 numba fused: 0.172}
    features.14.block.1.0: {nhwc fp32 stock: 3.17, nhwc fp32 depthwise: 1.11, nhwc bf16 depthwise: 1.19, nchw fp32 stock: 'slow: about 8.72 ms, far behind the best choice', nchw bf16 stock: 'slow: about 5.74 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 9.32 ms, far behind the best choice'}
    features.14.block.1.1: {nchw fp32 stock: 0.799, nhwc fp32 stock: 0.241, nhwc fp32 numba fused: 0.232, nchw bf16 stock: 1.12, nhwc bf16 stock: 0.268, nhwc bf16 numba fused: 0.172}
    features.14.block.2.fc1: {nchw fp32 stock: 0.776, nhwc fp32 stock: 0.878, nhwc fp32 matmul: 0.42, nchw bf16 stock: 0.923, nhwc bf16 stock: 0.677, nhwc bf16 matmul: 0.285}
    features.14.block.2.fc2: {nchw fp32 stock: 0.692, nhwc fp32 stock: 0.834, nhwc fp32 matmul: 0.338, nchw bf16 stock: 0.729, nhwc bf16 stock: 0.621, nhwc bf16 matmul: 0.421}
    features.14.block.3.0: {nchw fp32 stock: 1.39, nhwc fp32 stock: 1.26, nhwc fp32 matmul: 2.45, nchw bf16 stock: 1.08, nhwc bf16 stock: 0.883, nhwc bf16 matmul: 0.727}
    features.14.block.3.1: {nchw fp32 stock: 0.124, nhwc fp32 stock: 0.0843, nhwc fp32 numba: 0.125, nchw bf16 stock: 0.194, nhwc bf16 stock: 0.0785, nhwc bf16 numba: 0.0965}
    features.15.block.0.0: {nchw fp32 stock: 1.25, nhwc fp32 stock: 1.13, nhwc fp32 matmul: 2.41, nchw bf16 stock: 1.06, nhwc bf16 stock: 0.823, nhwc bf16 matmul: 0.717}
    features.15.block.0.1: {nchw fp32 stock: 0.799, nhwc fp32 stock: 0.241, nhwc fp32 numba fused: 0.232, nchw bf16 stock: 1.12, nhwc bf16 stock: 0.268, nhwc bf16 numba fused: 0.172}
    features.15.block.1.0: {nhwc fp32 stock: 3.17, nhwc fp32 depthwise: 1.11, nhwc bf16 depthwise: 1.19, nchw fp32 stock: 'slow: about 8.72 ms, far behind the best choice', nchw bf16 stock: 'slow: about 5.74 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 9.32 ms, far behind the best choice'}
    features.15.block.1.1: {nchw fp32 stock: 0.799, nhwc fp32 stock: 0.241, nhwc fp32 numba fused: 0.232, nchw bf16 stock: 1.12, nhwc bf16 stock: 0.268, nhwc bf16 numba fused: 0.172}
    features.15.block.2.fc1: {nchw fp32 stock: 0.776, nhwc fp32 stock: 0.878, nhwc fp32 matmul: 0.42, nchw bf16 stock: 0.923, nhwc bf16 stock: 0.677, nhwc bf16 matmul: 0.285}
    features.15.block.2.fc2: {nchw fp32 stock: 0.692, nhwc fp32 stock: 0.834, nhwc fp32 matmul: 0.338, nchw bf16 stock: 0.729, nhwc bf16 stock: 0.621, nhwc bf16 matmul: 0.421}
    features.15.block.3.0: {nchw fp32 stock: 1.39, nhwc fp32 stock: 1.26, nhwc fp32 matmul: 2.45, nchw bf16 stock: 1.08, nhwc bf16 stock: 0.883, nhwc bf16 matmul: 0.727}
    features.15.block.3.1: {nchw fp32 stock: 0.124, nhwc fp32 stock: 0.0843, nhwc fp32 numba: 0.125, nchw bf16 stock: 0.194, nhwc bf16 stock: 0.0785, nhwc bf16 numba: 0.0965}
    features.16.0: {nchw fp32 stock: 1.25, nhwc fp32 stock: 1.13, nhwc fp32 matmul: 2.41, nchw bf16 stock: 1.06, nhwc bf16 stock: 0.823, nhwc bf16 matmul: 0.717}
    features.16.1: {nchw fp32 stock: 0.799, nhwc fp32 stock: 0.241, nhwc fp32 numba fused: 0.232, nchw bf16 stock: 1.12, nhwc bf16 stock: 0.268, nhwc bf16 numba fused: 0.172}

# What was seen of the model. Not for editing.
trace:
  layers:
    features.0.0: {site: features.0.1, kind: conv, signature: '3 to 16, 3x3', shapes: [16x3x160x160], training: true, autocast: bf16, takes: nchw fp32, runs: nchw bf16, gives: nchw bf16, reads: 0, writes: 1}
    features.0.1: {site: features.0.1, kind: batch, signature: 16 channels, shapes: [16x16x80x80], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 1, writes: 2, conv: features.0.0, activation: hardswish}
    features.1.block.0.0: {site: features.1.block.0.1, kind: conv, signature: '16 to 16 in 16 groups, 3x3', shapes: [16x16x80x80], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 2, writes: 3}
    features.1.block.0.1: {site: features.1.block.0.1, kind: batch, signature: 16 channels, shapes: [16x16x80x80], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 3, writes: 4, conv: features.1.block.0.0, activation: relu}
    features.1.block.1.0: {site: features.1.block.1.1, kind: conv, signature: '16 to 16, 1x1', shapes: [16x16x80x80], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 4, writes: 5}
    features.1.block.1.1: {site: features.1.block.1.1, kind: batch, signature: 16 channels, shapes: [16x16x80x80], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 5, writes: 2, conv: features.1.block.1.0}
    features.2.block.0.0: {site: features.2.block.0.1, kind: conv, signature: '16 to 64, 1x1', shapes: [16x16x80x80], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 2, writes: 6}
    features.2.block.0.1: {site: features.2.block.0.1, kind: batch, signature: 64 channels, shapes: [16x64x80x80], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 6, writes: 7, conv: features.2.block.0.0, activation: relu}
    features.2.block.1.0: {site: features.2.block.1.1, kind: conv, signature: '64 to 64 in 64 groups, 3x3', shapes: [16x64x80x80], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 7, writes: 8}
    features.2.block.1.1: {site: features.2.block.1.1, kind: batch, signature: 64 channels, shapes: [16x64x40x40], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 8, writes: 9, conv: features.2.block.1.0, activation: relu}
    features.2.block.2.0: {site: features.2.block.2.1, kind: conv, signature: '64 to 24, 1x1', shapes: [16x64x40x40], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 9, writes: 10}
    features.2.block.2.1: {site: features.2.block.2.1, kind: batch, signature: 24 channels, shapes: [16x24x40x40], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 10, writes: 11, conv: features.2.block.2.0}
    features.3.block.0.0: {site: features.3.block.0.1, kind: conv, signature: '24 to 72, 1x1', shapes: [16x24x40x40], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 11, writes: 12}
    features.3.block.0.1: {site: features.3.block.0.1, kind: batch, signature: 72 channels, shapes: [16x72x40x40], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 12, writes: 13, conv: features.3.block.0.0, activation: relu}
    features.3.block.1.0: {site: features.3.block.1.1, kind: conv, signature: '72 to 72 in 72 groups, 3x3', shapes: [16x72x40x40], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 13, writes: 14}
    features.3.block.1.1: {site: features.3.block.1.1, kind: batch, signature: 72 channels, shapes: [16x72x40x40], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 14, writes: 15, conv: features.3.block.1.0, activation: relu}
    features.3.block.2.0: {site: features.3.block.2.1, kind: conv, signature: '72 to 24, 1x1', shapes: [16x72x40x40], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 15, writes: 16}
    features.3.block.2.1: {site: features.3.block.2.1, kind: batch, signature: 24 channels, shapes: [16x24x40x40], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 16, writes: 11, conv: features.3.block.2.0}
    features.4.block.0.0: {site: features.4.block.0.1, kind: conv, signature: '24 to 72, 1x1', shapes: [16x24x40x40], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 11, writes: 17}
    features.4.block.0.1: {site: features.4.block.0.1, kind: batch, signature: 72 channels, shapes: [16x72x40x40], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 17, writes: 18, conv: features.4.block.0.0, activation: relu}
    features.4.block.1.0: {site: features.4.block.1.1, kind: conv, signature: '72 to 72 in 72 groups, 5x5', shapes: [16x72x40x40], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 18, writes: 19}
    features.4.block.1.1: {site: features.4.block.1.1, kind: batch, signature: 72 channels, shapes: [16x72x20x20], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 19, writes: 20, conv: features.4.block.1.0, activation: relu}
    features.4.block.2.fc1: {site: features.4.block.2.fc1, kind: conv, signature: '72 to 24, 1x1', shapes: [16x72x1x1], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 20, writes: 21}
    features.4.block.2.fc2: {site: features.4.block.2.fc2, kind: conv, signature: '24 to 72, 1x1', shapes: [16x24x1x1], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 21, writes: 20}
    features.4.block.3.0: {site: features.4.block.3.1, kind: conv, signature: '72 to 40, 1x1', shapes: [16x72x20x20], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 20, writes: 22}
    features.4.block.3.1: {site: features.4.block.3.1, kind: batch, signature: 40 channels, shapes: [16x40x20x20], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 22, writes: 23, conv: features.4.block.3.0}
    features.5.block.0.0: {site: features.5.block.0.1, kind: conv, signature: '40 to 120, 1x1', shapes: [16x40x20x20], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 23, writes: 24}
    features.5.block.0.1: {site: features.5.block.0.1, kind: batch, signature: 120 channels, shapes: [16x120x20x20], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 24, writes: 25, conv: features.5.block.0.0, activation: relu}
    features.5.block.1.0: {site: features.5.block.1.1, kind: conv, signature: '120 to 120 in 120 groups, 5x5', shapes: [16x120x20x20], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 25, writes: 26}
    features.5.block.1.1: {site: features.5.block.1.1, kind: batch, signature: 120 channels, shapes: [16x120x20x20], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 26, writes: 27, conv: features.5.block.1.0, activation: relu}
    features.5.block.2.fc1: {site: features.5.block.2.fc1, kind: conv, signature: '120 to 32, 1x1', shapes: [16x120x1x1], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 27, writes: 28}
    features.5.block.2.fc2: {site: features.5.block.2.fc2, kind: conv, signature: '32 to 120, 1x1', shapes: [16x32x1x1], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 28, writes: 27}
    features.5.block.3.0: {site: features.5.block.3.1, kind: conv, signature: '120 to 40, 1x1', shapes: [16x120x20x20], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 27, writes: 29}
    features.5.block.3.1: {site: features.5.block.3.1, kind: batch, signature: 40 channels, shapes: [16x40x20x20], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 29, writes: 23, conv: features.5.block.3.0}
    features.6.block.0.0: {site: features.6.block.0.1, kind: conv, signature: '40 to 120, 1x1', shapes: [16x40x20x20], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 23, writes: 30}
    features.6.block.0.1: {site: features.6.block.0.1, kind: batch, signature: 120 channels, shapes: [16x120x20x20], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 30, writes: 31, conv: features.6.block.0.0, activation: relu}
    features.6.block.1.0: {site: features.6.block.1.1, kind: conv, signature: '120 to 120 in 120 groups, 5x5', shapes: [16x120x20x20], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 31, writes: 32}
    features.6.block.1.1: {site: features.6.block.1.1, kind: batch, signature: 120 channels, shapes: [16x120x20x20], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 32, writes: 33, conv: features.6.block.1.0, activation: relu}
    features.6.block.2.fc1: {site: features.6.block.2.fc1, kind: conv, signature: '120 to 32, 1x1', shapes: [16x120x1x1], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 33, writes: 34}
    features.6.block.2.fc2: {site: features.6.block.2.fc2, kind: conv, signature: '32 to 120, 1x1', shapes: [16x32x1x1], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 34, writes: 33}
    features.6.block.3.0: {site: features.6.block.3.1, kind: conv, signature: '120 to 40, 1x1', shapes: [16x120x20x20], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 33, writes: 35}
    features.6.block.3.1: {site: features.6.block.3.1, kind: batch, signature: 40 channels, shapes: [16x40x20x20], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 35, writes: 23, conv: features.6.block.3.0}
    features.7.block.0.0: {site: features.7.block.0.1, kind: conv, signature: '40 to 240, 1x1', shapes: [16x40x20x20], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 23, writes: 36}
    features.7.block.0.1: {site: features.7.block.0.1, kind: batch, signature: 240 channels, shapes: [16x240x20x20], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 36, writes: 37, conv: features.7.block.0.0, activation: hardswish}
    features.7.block.1.0: {site: features.7.block.1.1, kind: conv, signature: '240 to 240 in 240 groups, 3x3', shapes: [16x240x20x20], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 37, writes: 38}
    features.7.block.1.1: {site: features.7.block.1.1, kind: batch, signature: 240 channels, shapes: [16x240x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 38, writes: 39, conv: features.7.block.1.0, activation: hardswish}
    features.7.block.2.0: {site: features.7.block.2.1, kind: conv, signature: '240 to 80, 1x1', shapes: [16x240x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 39, writes: 40}
    features.7.block.2.1: {site: features.7.block.2.1, kind: batch, signature: 80 channels, shapes: [16x80x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 40, writes: 41, conv: features.7.block.2.0}
    features.8.block.0.0: {site: features.8.block.0.1, kind: conv, signature: '80 to 200, 1x1', shapes: [16x80x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 41, writes: 42}
    features.8.block.0.1: {site: features.8.block.0.1, kind: batch, signature: 200 channels, shapes: [16x200x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 42, writes: 43, conv: features.8.block.0.0, activation: hardswish}
    features.8.block.1.0: {site: features.8.block.1.1, kind: conv, signature: '200 to 200 in 200 groups, 3x3', shapes: [16x200x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 43, writes: 44}
    features.8.block.1.1: {site: features.8.block.1.1, kind: batch, signature: 200 channels, shapes: [16x200x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 44, writes: 45, conv: features.8.block.1.0, activation: hardswish}
    features.8.block.2.0: {site: features.8.block.2.1, kind: conv, signature: '200 to 80, 1x1', shapes: [16x200x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 45, writes: 46}
    features.8.block.2.1: {site: features.8.block.2.1, kind: batch, signature: 80 channels, shapes: [16x80x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 46, writes: 41, conv: features.8.block.2.0}
    features.9.block.0.0: {site: features.9.block.0.1, kind: conv, signature: '80 to 184, 1x1', shapes: [16x80x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 41, writes: 47}
    features.9.block.0.1: {site: features.9.block.0.1, kind: batch, signature: 184 channels, shapes: [16x184x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 47, writes: 48, conv: features.9.block.0.0, activation: hardswish}
    features.9.block.1.0: {site: features.9.block.1.1, kind: conv, signature: '184 to 184 in 184 groups, 3x3', shapes: [16x184x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 48, writes: 49}
    features.9.block.1.1: {site: features.9.block.1.1, kind: batch, signature: 184 channels, shapes: [16x184x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 49, writes: 50, conv: features.9.block.1.0, activation: hardswish}
    features.9.block.2.0: {site: features.9.block.2.1, kind: conv, signature: '184 to 80, 1x1', shapes: [16x184x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 50, writes: 51}
    features.9.block.2.1: {site: features.9.block.2.1, kind: batch, signature: 80 channels, shapes: [16x80x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 51, writes: 41, conv: features.9.block.2.0}
    features.10.block.0.0: {site: features.10.block.0.1, kind: conv, signature: '80 to 184, 1x1', shapes: [16x80x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 41, writes: 52}
    features.10.block.0.1: {site: features.10.block.0.1, kind: batch, signature: 184 channels, shapes: [16x184x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 52, writes: 53, conv: features.10.block.0.0, activation: hardswish}
    features.10.block.1.0: {site: features.10.block.1.1, kind: conv, signature: '184 to 184 in 184 groups, 3x3', shapes: [16x184x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 53, writes: 54}
    features.10.block.1.1: {site: features.10.block.1.1, kind: batch, signature: 184 channels, shapes: [16x184x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 54, writes: 55, conv: features.10.block.1.0, activation: hardswish}
    features.10.block.2.0: {site: features.10.block.2.1, kind: conv, signature: '184 to 80, 1x1', shapes: [16x184x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 55, writes: 56}
    features.10.block.2.1: {site: features.10.block.2.1, kind: batch, signature: 80 channels, shapes: [16x80x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 56, writes: 41, conv: features.10.block.2.0}
    features.11.block.0.0: {site: features.11.block.0.1, kind: conv, signature: '80 to 480, 1x1', shapes: [16x80x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 41, writes: 57}
    features.11.block.0.1: {site: features.11.block.0.1, kind: batch, signature: 480 channels, shapes: [16x480x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 57, writes: 58, conv: features.11.block.0.0, activation: hardswish}
    features.11.block.1.0: {site: features.11.block.1.1, kind: conv, signature: '480 to 480 in 480 groups, 3x3', shapes: [16x480x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 58, writes: 59}
    features.11.block.1.1: {site: features.11.block.1.1, kind: batch, signature: 480 channels, shapes: [16x480x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 59, writes: 60, conv: features.11.block.1.0, activation: hardswish}
    features.11.block.2.fc1: {site: features.11.block.2.fc1, kind: conv, signature: '480 to 120, 1x1', shapes: [16x480x1x1], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 60, writes: 61}
    features.11.block.2.fc2: {site: features.11.block.2.fc2, kind: conv, signature: '120 to 480, 1x1', shapes: [16x120x1x1], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 61, writes: 60}
    features.11.block.3.0: {site: features.11.block.3.1, kind: conv, signature: '480 to 112, 1x1', shapes: [16x480x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 60, writes: 62}
    features.11.block.3.1: {site: features.11.block.3.1, kind: batch, signature: 112 channels, shapes: [16x112x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 62, writes: 63, conv: features.11.block.3.0}
    features.12.block.0.0: {site: features.12.block.0.1, kind: conv, signature: '112 to 672, 1x1', shapes: [16x112x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 63, writes: 64}
    features.12.block.0.1: {site: features.12.block.0.1, kind: batch, signature: 672 channels, shapes: [16x672x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 64, writes: 65, conv: features.12.block.0.0, activation: hardswish}
    features.12.block.1.0: {site: features.12.block.1.1, kind: conv, signature: '672 to 672 in 672 groups, 3x3', shapes: [16x672x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 65, writes: 66}
    features.12.block.1.1: {site: features.12.block.1.1, kind: batch, signature: 672 channels, shapes: [16x672x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 66, writes: 67, conv: features.12.block.1.0, activation: hardswish}
    features.12.block.2.fc1: {site: features.12.block.2.fc1, kind: conv, signature: '672 to 168, 1x1', shapes: [16x672x1x1], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 67, writes: 68}
    features.12.block.2.fc2: {site: features.12.block.2.fc2, kind: conv, signature: '168 to 672, 1x1', shapes: [16x168x1x1], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 68, writes: 67}
    features.12.block.3.0: {site: features.12.block.3.1, kind: conv, signature: '672 to 112, 1x1', shapes: [16x672x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 67, writes: 69}
    features.12.block.3.1: {site: features.12.block.3.1, kind: batch, signature: 112 channels, shapes: [16x112x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 69, writes: 63, conv: features.12.block.3.0}
    features.13.block.0.0: {site: features.13.block.0.1, kind: conv, signature: '112 to 672, 1x1', shapes: [16x112x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 63, writes: 70}
    features.13.block.0.1: {site: features.13.block.0.1, kind: batch, signature: 672 channels, shapes: [16x672x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 70, writes: 71, conv: features.13.block.0.0, activation: hardswish}
    features.13.block.1.0: {site: features.13.block.1.1, kind: conv, signature: '672 to 672 in 672 groups, 5x5', shapes: [16x672x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 71, writes: 72}
    features.13.block.1.1: {site: features.13.block.1.1, kind: batch, signature: 672 channels, shapes: [16x672x5x5], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 72, writes: 73, conv: features.13.block.1.0, activation: hardswish}
    features.13.block.2.fc1: {site: features.13.block.2.fc1, kind: conv, signature: '672 to 168, 1x1', shapes: [16x672x1x1], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 73, writes: 74}
    features.13.block.2.fc2: {site: features.13.block.2.fc2, kind: conv, signature: '168 to 672, 1x1', shapes: [16x168x1x1], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 74, writes: 73}
    features.13.block.3.0: {site: features.13.block.3.1, kind: conv, signature: '672 to 160, 1x1', shapes: [16x672x5x5], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 73, writes: 75}
    features.13.block.3.1: {site: features.13.block.3.1, kind: batch, signature: 160 channels, shapes: [16x160x5x5], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 75, writes: 76, conv: features.13.block.3.0}
    features.14.block.0.0: {site: features.14.block.0.1, kind: conv, signature: '160 to 960, 1x1', shapes: [16x160x5x5], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 76, writes: 77}
    features.14.block.0.1: {site: features.14.block.0.1, kind: batch, signature: 960 channels, shapes: [16x960x5x5], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 77, writes: 78, conv: features.14.block.0.0, activation: hardswish}
    features.14.block.1.0: {site: features.14.block.1.1, kind: conv, signature: '960 to 960 in 960 groups, 5x5', shapes: [16x960x5x5], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 78, writes: 79}
    features.14.block.1.1: {site: features.14.block.1.1, kind: batch, signature: 960 channels, shapes: [16x960x5x5], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 79, writes: 80, conv: features.14.block.1.0, activation: hardswish}
    features.14.block.2.fc1: {site: features.14.block.2.fc1, kind: conv, signature: '960 to 240, 1x1', shapes: [16x960x1x1], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 80, writes: 81}
    features.14.block.2.fc2: {site: features.14.block.2.fc2, kind: conv, signature: '240 to 960, 1x1', shapes: [16x240x1x1], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 81, writes: 80}
    features.14.block.3.0: {site: features.14.block.3.1, kind: conv, signature: '960 to 160, 1x1', shapes: [16x960x5x5], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 80, writes: 82}
    features.14.block.3.1: {site: features.14.block.3.1, kind: batch, signature: 160 channels, shapes: [16x160x5x5], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 82, writes: 76, conv: features.14.block.3.0}
    features.15.block.0.0: {site: features.15.block.0.1, kind: conv, signature: '160 to 960, 1x1', shapes: [16x160x5x5], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 76, writes: 83}
    features.15.block.0.1: {site: features.15.block.0.1, kind: batch, signature: 960 channels, shapes: [16x960x5x5], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 83, writes: 84, conv: features.15.block.0.0, activation: hardswish}
    features.15.block.1.0: {site: features.15.block.1.1, kind: conv, signature: '960 to 960 in 960 groups, 5x5', shapes: [16x960x5x5], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 84, writes: 85}
    features.15.block.1.1: {site: features.15.block.1.1, kind: batch, signature: 960 channels, shapes: [16x960x5x5], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 85, writes: 86, conv: features.15.block.1.0, activation: hardswish}
    features.15.block.2.fc1: {site: features.15.block.2.fc1, kind: conv, signature: '960 to 240, 1x1', shapes: [16x960x1x1], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 86, writes: 87}
    features.15.block.2.fc2: {site: features.15.block.2.fc2, kind: conv, signature: '240 to 960, 1x1', shapes: [16x240x1x1], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 87, writes: 86}
    features.15.block.3.0: {site: features.15.block.3.1, kind: conv, signature: '960 to 160, 1x1', shapes: [16x960x5x5], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 86, writes: 88}
    features.15.block.3.1: {site: features.15.block.3.1, kind: batch, signature: 160 channels, shapes: [16x160x5x5], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 88, writes: 76, conv: features.15.block.3.0}
    features.16.0: {site: features.16.1, kind: conv, signature: '160 to 960, 1x1', shapes: [16x160x5x5], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 76, writes: 89}
    features.16.1: {site: features.16.1, kind: batch, signature: 960 channels, shapes: [16x960x5x5], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 89, writes: 90, conv: features.16.0, activation: hardswish}
  networks:
  - {module: '', training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [2], weights: fp32, inputs: [16x3x160x160]}
  - {module: features, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [16x3x160x160], inner: true}
  - {module: features.0, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [16x3x160x160], inner: true}
  - {module: features.1, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [16x16x80x80], inner: true}
  - {module: features.2, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [16x16x80x80], inner: true}
  - {module: features.3, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [16x24x40x40], inner: true}
  - {module: features.4, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [16x24x40x40], inner: true}
  - {module: features.5, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [16x40x20x20], inner: true}
  - {module: features.6, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [16x40x20x20], inner: true}
  - {module: features.7, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [16x40x20x20], inner: true}
  - {module: features.8, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [16x80x10x10], inner: true}
  - {module: features.9, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [16x80x10x10], inner: true}
  - {module: features.10, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [16x80x10x10], inner: true}
  - {module: features.11, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [16x80x10x10], inner: true}
  - {module: features.12, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [16x112x10x10], inner: true}
  - {module: features.13, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [16x112x10x10], inner: true}
  - {module: features.14, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [16x160x5x5], inner: true}
  - {module: features.15, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [16x160x5x5], inner: true}
  - {module: features.16, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [16x160x5x5], inner: true}
  rewrites:
    residual features.1: {kind: residual, module: features.1, layers: [features.1.block.1.1]}
    residual features.3: {kind: residual, module: features.3, layers: [features.3.block.2.1]}
    residual features.5: {kind: residual, module: features.5, layers: [features.5.block.3.1]}
    residual features.6: {kind: residual, module: features.6, layers: [features.6.block.3.1]}
    residual features.8: {kind: residual, module: features.8, layers: [features.8.block.2.1]}
    residual features.9: {kind: residual, module: features.9, layers: [features.9.block.2.1]}
    residual features.10: {kind: residual, module: features.10, layers: [features.10.block.2.1]}
    residual features.12: {kind: residual, module: features.12, layers: [features.12.block.3.1]}
    residual features.14: {kind: residual, module: features.14, layers: [features.14.block.3.1]}
    residual features.15: {kind: residual, module: features.15, layers: [features.15.block.3.1]}

# Shows that the file is whole.
end: true
