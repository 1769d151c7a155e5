# An autotune recipe. `autotune show FILE` explains it.
format: 2
model: ResNet
precision: bf16-mixed

# Yours to edit. A site is a norm with its convolution; delete its line to run it stock.
# layout: nchw or nhwc. precision: fp32, bf16 or fp16.
# Optional: kernel, conv_kernel, fuse, norm_layout, norm_precision.
sites:
  bn1: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  layer1.0.bn1: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  layer1.0.bn2: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  layer1.0.bn3: {layout: nhwc, precision: bf16, kernel: numba}
  layer1.0.downsample.1: {layout: nhwc, precision: bf16, kernel: numba}
  layer1.1.bn1: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  layer1.1.bn2: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  layer1.1.bn3: {layout: nhwc, precision: bf16, kernel: numba}
  layer1.2.bn1: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  layer1.2.bn2: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  layer1.2.bn3: {layout: nhwc, precision: bf16, kernel: numba}
  layer2.0.bn1: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  layer2.0.bn2: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  layer2.0.bn3: {layout: nhwc, precision: bf16, kernel: numba}
  layer2.0.downsample.1: {layout: nhwc, precision: bf16, kernel: numba}
  layer2.1.bn1: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  layer2.1.bn2: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  layer2.1.bn3: {layout: nhwc, precision: bf16, kernel: numba}
  layer2.2.bn1: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  layer2.2.bn2: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  layer2.2.bn3: {layout: nhwc, precision: bf16, kernel: numba}
  layer2.3.bn1: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  layer2.3.bn2: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  layer2.3.bn3: {layout: nhwc, precision: bf16, kernel: numba}
  layer3.0.bn1: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  layer3.0.bn2: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  layer3.0.bn3: {layout: nhwc, precision: bf16, kernel: numba}
  layer3.0.downsample.1: {layout: nhwc, precision: bf16, kernel: numba}
  layer3.1.bn1: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  layer3.1.bn2: {layout: nchw, precision: bf16, kernel: numba, fuse: true, norm_layout: nhwc}
  layer3.1.bn3: {layout: nhwc, precision: bf16, kernel: numba}
  layer3.2.bn1: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  layer3.2.bn2: {layout: nchw, precision: bf16, kernel: numba, fuse: true, norm_layout: nhwc}
  layer3.2.bn3: {layout: nhwc, precision: bf16, kernel: numba}
  layer3.3.bn1: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  layer3.3.bn2: {layout: nchw, precision: bf16, kernel: numba, fuse: true, norm_layout: nhwc}
  layer3.3.bn3: {layout: nhwc, precision: bf16, kernel: numba}
  layer3.4.bn1: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  layer3.4.bn2: {layout: nchw, precision: bf16, kernel: numba, fuse: true, norm_layout: nhwc}
  layer3.4.bn3: {layout: nhwc, precision: bf16, kernel: numba}
  layer3.5.bn1: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  layer3.5.bn2: {layout: nchw, precision: bf16, kernel: numba, fuse: true, norm_layout: nhwc}
  layer3.5.bn3: {layout: nhwc, precision: bf16, kernel: numba}
  layer4.0.bn1: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  layer4.0.bn2: {layout: nchw, precision: bf16, kernel: numba, fuse: true, norm_layout: nhwc}
  layer4.0.bn3: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul}
  layer4.0.downsample.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul}
  layer4.1.bn1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul, fuse: true}
  layer4.1.bn2: {layout: nchw, precision: bf16, kernel: numba, fuse: true, norm_layout: nhwc}
  layer4.1.bn3: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul}
  layer4.2.bn1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul, fuse: true}
  layer4.2.bn2: {layout: nchw, precision: bf16, kernel: numba, fuse: true, norm_layout: nhwc}
  layer4.2.bn3: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul}

# Ops between sites that are fused or kept in NHWC. Delete a name to run those ops stock.
rewrites:
- residual layer1.0
- residual layer1.1
- residual layer1.2
- residual layer2.0
- residual layer2.1
- residual layer2.2
- residual layer2.3
- residual layer3.0
- residual layer3.1
- residual layer3.2
- residual layer3.3
- residual layer3.4
- residual layer3.5
- residual layer4.0
- residual layer4.1
- residual layer4.2
- max_pool maxpool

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
  gain_over_stock: {value: 1.421, low: 1.202, high: 1.68}
  gain_over_best_uniform: {value: 1.087, low: 0.953, high: 1.24}
  best_uniform: uniform nhwc bf16
  timings:
  - {name: stock, ms: {value: 339.6, low: 303.6, high: 380.0}, samples: 5, peak_mb: 347.72}
  - {name: uniform nchw bf16, ms: {value: 339.6, low: 303.6, high: 380.0}, samples: 5, peak_mb: 347.72}
  - {name: uniform nhwc bf16, ms: {value: 259.8, low: 243.8, high: 276.9}, samples: 5, peak_mb: 347.72}
  - {name: uniform nchw fp32, ms: {value: 749.2, low: 749.2, high: 749.2}, samples: 0, abandoned: true}
  - {name: uniform nhwc fp32, ms: {value: 769.1, low: 769.1, high: 769.1}, samples: 0, abandoned: true}
  - {name: recipe, ms: {value: 239.0, low: 219.9, high: 259.8}, samples: 5, peak_mb: 335.44}
  budget_seconds: 300.0
  tuning_seconds: 50.7
  trials: 9
  conversions:
    stock: 0
    recipe: 25
  alternatives:
    conv1: {nchw fp32 stock: 7.44, nhwc fp32 stock: 6.59, nchw bf16 stock: 4.99, nhwc bf16 stock: 3.75}
    bn1: {nhwc fp32 stock: 3.0, nchw bf16 stock: 1.52, nhwc bf16 stock: 1.69, nhwc bf16 numba fused: 1.09, nchw fp32 stock: 'slow: about 19.8 ms, far behind the best choice', nhwc fp32 numba fused: 'slow: about 36.1 ms, far behind the best choice'}
    layer1.0.conv1: {nchw fp32 stock: 1.91, nhwc fp32 stock: 1.08, nhwc fp32 matmul: 2.39, nchw bf16 stock: 1.48, nhwc bf16 stock: 0.658, nhwc bf16 matmul: 0.722}
    layer1.0.bn1: {nchw fp32 stock: 0.803, nhwc fp32 stock: 0.374, nhwc fp32 numba fused: 0.331, nchw bf16 stock: 0.323, nhwc bf16 stock: 0.377, nhwc bf16 numba fused: 0.272}
    layer1.0.conv2: {nchw fp32 stock: 9.14, nhwc fp32 stock: 7.96, nchw bf16 stock: 5.12, nhwc bf16 stock: 4.94}
    layer1.0.bn2: {nchw fp32 stock: 0.803, nhwc fp32 stock: 0.374, nhwc fp32 numba fused: 0.331, nchw bf16 stock: 0.323, nhwc bf16 stock: 0.377, nhwc bf16 numba fused: 0.272}
    layer1.0.conv3: {nhwc fp32 stock: 5.19, nhwc fp32 matmul: 9.61, nchw bf16 stock: 4.84, nhwc bf16 stock: 2.12, nhwc bf16 matmul: 2.23, nchw fp32 stock: 'slow: about 28.7 ms, far behind the best choice'}
    layer1.0.bn3: {nhwc fp32 numba: 4.95, nchw bf16 stock: 1.49, nhwc bf16 stock: 1.86, nhwc bf16 numba: 1.19, nchw fp32 stock: 'slow: about 41.8 ms, far behind the best choice', nhwc fp32 stock: 'slow: about 42.7 ms, far behind the best choice'}
    layer1.0.downsample.0: {nhwc fp32 stock: 5.19, nhwc fp32 matmul: 9.61, nchw bf16 stock: 4.84, nhwc bf16 stock: 2.12, nhwc bf16 matmul: 2.23, nchw fp32 stock: 'slow: about 28.7 ms, far behind the best choice'}
    layer1.0.downsample.1: {nhwc fp32 numba: 4.95, nchw bf16 stock: 1.49, nhwc bf16 stock: 1.86, nhwc bf16 numba: 1.19, nchw fp32 stock: 'slow: about 41.8 ms, far behind the best choice', nhwc fp32 stock: 'slow: about 42.7 ms, far behind the best choice'}
    layer1.1.conv1: {nhwc fp32 stock: 5.26, nchw bf16 stock: 4.25, nhwc bf16 stock: 2.22, nhwc bf16 matmul: 2.24, nchw fp32 stock: 'slow: about 69 ms, far behind the best choice', nhwc fp32 matmul: 'slow: about 27.5 ms, far behind the best choice'}
    layer1.1.bn1: {nchw fp32 stock: 0.803, nhwc fp32 stock: 0.374, nhwc fp32 numba fused: 0.331, nchw bf16 stock: 0.323, nhwc bf16 stock: 0.377, nhwc bf16 numba fused: 0.272}
    layer1.1.conv2: {nchw fp32 stock: 9.14, nhwc fp32 stock: 7.96, nchw bf16 stock: 5.12, nhwc bf16 stock: 4.94}
    layer1.1.bn2: {nchw fp32 stock: 0.803, nhwc fp32 stock: 0.374, nhwc fp32 numba fused: 0.331, nchw bf16 stock: 0.323, nhwc bf16 stock: 0.377, nhwc bf16 numba fused: 0.272}
    layer1.1.conv3: {nhwc fp32 stock: 5.19, nhwc fp32 matmul: 9.61, nchw bf16 stock: 4.84, nhwc bf16 stock: 2.12, nhwc bf16 matmul: 2.23, nchw fp32 stock: 'slow: about 28.7 ms, far behind the best choice'}
    layer1.1.bn3: {nhwc fp32 numba: 4.95, nchw bf16 stock: 1.49, nhwc bf16 stock: 1.86, nhwc bf16 numba: 1.19, nchw fp32 stock: 'slow: about 41.8 ms, far behind the best choice', nhwc fp32 stock: 'slow: about 42.7 ms, far behind the best choice'}
    layer1.2.conv1: {nhwc fp32 stock: 5.26, nchw bf16 stock: 4.25, nhwc bf16 stock: 2.22, nhwc bf16 matmul: 2.24, nchw fp32 stock: 'slow: about 69 ms, far behind the best choice', nhwc fp32 matmul: 'slow: about 27.5 ms, far behind the best choice'}
    layer1.2.bn1: {nchw fp32 stock: 0.803, nhwc fp32 stock: 0.374, nhwc fp32 numba fused: 0.331, nchw bf16 stock: 0.323, nhwc bf16 stock: 0.377, nhwc bf16 numba fused: 0.272}
    layer1.2.conv2: {nchw fp32 stock: 9.14, nhwc fp32 stock: 7.96, nchw bf16 stock: 5.12, nhwc bf16 stock: 4.94}
    layer1.2.bn2: {nchw fp32 stock: 0.803, nhwc fp32 stock: 0.374, nhwc fp32 numba fused: 0.331, nchw bf16 stock: 0.323, nhwc bf16 stock: 0.377, nhwc bf16 numba fused: 0.272}
    layer1.2.conv3: {nhwc fp32 stock: 5.19, nhwc fp32 matmul: 9.61, nchw bf16 stock: 4.84, nhwc bf16 stock: 2.12, nhwc bf16 matmul: 2.23, nchw fp32 stock: 'slow: about 28.7 ms, far behind the best choice'}
    layer1.2.bn3: {nhwc fp32 numba: 4.95, nchw bf16 stock: 1.49, nhwc bf16 stock: 1.86, nhwc bf16 numba: 1.19, nchw fp32 stock: 'slow: about 41.8 ms, far behind the best choice', nhwc fp32 stock: 'slow: about 42.7 ms, far behind the best choice'}
    layer2.0.conv1: {nchw fp32 stock: 9.71, nhwc fp32 stock: 7.65, nhwc fp32 matmul: 16.5, nchw bf16 stock: 6.69, nhwc bf16 stock: 4.31, nhwc bf16 matmul: 4.29}
    layer2.0.bn1: {nchw fp32 stock: 2.25, nhwc fp32 stock: 1.13, nhwc fp32 numba fused: 0.813, nchw bf16 stock: 0.702, nhwc bf16 stock: 0.776, nhwc bf16 numba fused: 0.519}
    layer2.0.conv2: {nchw fp32 stock: 9.93, nhwc fp32 stock: 10.1, nchw bf16 stock: 6.08, nhwc bf16 stock: 5.44}
    layer2.0.bn2: {nchw fp32 stock: 0.397, nhwc fp32 stock: 0.196, nhwc fp32 numba fused: 0.173, nchw bf16 stock: 0.186, nhwc bf16 stock: 0.25, nhwc bf16 numba fused: 0.157}
    layer2.0.conv3: {nchw fp32 stock: 4.36, nhwc fp32 stock: 3.73, nhwc fp32 matmul: 8.4, nchw bf16 stock: 3.36, nhwc bf16 stock: 1.93, nhwc bf16 matmul: 1.86}
    layer2.0.bn3: {nchw fp32 stock: 2.01, nhwc fp32 stock: 0.787, nhwc fp32 numba: 0.651, nchw bf16 stock: 0.685, nhwc bf16 stock: 1.1, nhwc bf16 numba: 0.44}
    layer2.0.downsample.0: {nhwc fp32 stock: 8.68, nchw bf16 stock: 9.59, nhwc bf16 stock: 4.99, nhwc bf16 matmul: 4.72, nchw fp32 stock: 'slow: about 43.9 ms, far behind the best choice', nhwc fp32 matmul: 'slow: about 27.9 ms, far behind the best choice'}
    layer2.0.downsample.1: {nchw fp32 stock: 2.01, nhwc fp32 stock: 0.787, nhwc fp32 numba: 0.651, nchw bf16 stock: 0.685, nhwc bf16 stock: 1.1, nhwc bf16 numba: 0.44}
    layer2.1.conv1: {nchw fp32 stock: 4.72, nhwc fp32 stock: 3.77, nhwc fp32 matmul: 8.52, nchw bf16 stock: 2.96, nhwc bf16 stock: 1.95, nhwc bf16 matmul: 1.94}
    layer2.1.bn1: {nchw fp32 stock: 0.397, nhwc fp32 stock: 0.196, nhwc fp32 numba fused: 0.173, nchw bf16 stock: 0.186, nhwc bf16 stock: 0.25, nhwc bf16 numba fused: 0.157}
    layer2.1.conv2: {nchw fp32 stock: 9.09, nhwc fp32 stock: 7.86, nchw bf16 stock: 4.74, nhwc bf16 stock: 4.15}
    layer2.1.bn2: {nchw fp32 stock: 0.397, nhwc fp32 stock: 0.196, nhwc fp32 numba fused: 0.173, nchw bf16 stock: 0.186, nhwc bf16 stock: 0.25, nhwc bf16 numba fused: 0.157}
    layer2.1.conv3: {nchw fp32 stock: 4.36, nhwc fp32 stock: 3.73, nhwc fp32 matmul: 8.4, nchw bf16 stock: 3.36, nhwc bf16 stock: 1.93, nhwc bf16 matmul: 1.86}
    layer2.1.bn3: {nchw fp32 stock: 2.01, nhwc fp32 stock: 0.787, nhwc fp32 numba: 0.651, nchw bf16 stock: 0.685, nhwc bf16 stock: 1.1, nhwc bf16 numba: 0.44}
    layer2.2.conv1: {nchw fp32 stock: 4.72, nhwc fp32 stock: 3.77, nhwc fp32 matmul: 8.52, nchw bf16 stock: 2.96, nhwc bf16 stock: 1.95, nhwc bf16 matmul: 1.94}
    layer2.2.bn1: {nchw fp32 stock: 0.397, nhwc fp32 stock: 0.196, nhwc fp32 numba fused: 0.173, nchw bf16 stock: 0.186, nhwc bf16 stock: 0.25, nhwc bf16 numba fused: 0.157}
    layer2.2.conv2: {nchw fp32 stock: 9.09, nhwc fp32 stock: 7.86, nchw bf16 stock: 4.74, nhwc bf16 stock: 4.15}
    layer2.2.bn2: {nchw fp32 stock: 0.397, nhwc fp32 stock: 0.196, nhwc fp32 numba fused: 0.173, nchw bf16 stock: 0.186, nhwc bf16 stock: 0.25, nhwc bf16 numba fused: 0.157}
    layer2.2.conv3: {nchw fp32 stock: 4.36, nhwc fp32 stock: 3.73, nhwc fp32 matmul: 8.4, nchw bf16 stock: 3.36, nhwc bf16 stock: 1.93, nhwc bf16 matmul: 1.86}
    layer2.2.bn3: {nchw fp32 stock: 2.01, nhwc fp32 stock: 0.787, nhwc fp32 numba: 0.651, nchw bf16 stock: 0.685, nhwc bf16 stock: 1.1, nhwc bf16 numba: 0.44}
    layer2.3.conv1: {nchw fp32 stock: 4.72, nhwc fp32 stock: 3.77, nhwc fp32 matmul: 8.52, nchw bf16 stock: 2.96, nhwc bf16 stock: 1.95, nhwc bf16 matmul: 1.94}
    layer2.3.bn1: {nchw fp32 stock: 0.397, nhwc fp32 stock: 0.196, nhwc fp32 numba fused: 0.173, nchw bf16 stock: 0.186, nhwc bf16 stock: 0.25, nhwc bf16 numba fused: 0.157}
    layer2.3.conv2: {nchw fp32 stock: 9.09, nhwc fp32 stock: 7.86, nchw bf16 stock: 4.74, nhwc bf16 stock: 4.15}
    layer2.3.bn2: {nchw fp32 stock: 0.397, nhwc fp32 stock: 0.196, nhwc fp32 numba fused: 0.173, nchw bf16 stock: 0.186, nhwc bf16 stock: 0.25, nhwc bf16 numba fused: 0.157}
    layer2.3.conv3: {nchw fp32 stock: 4.36, nhwc fp32 stock: 3.73, nhwc fp32 matmul: 8.4, nchw bf16 stock: 3.36, nhwc bf16 stock: 1.93, nhwc bf16 matmul: 1.86}
    layer2.3.bn3: {nchw fp32 stock: 2.01, nhwc fp32 stock: 0.787, nhwc fp32 numba: 0.651, nchw bf16 stock: 0.685, nhwc bf16 stock: 1.1, nhwc bf16 numba: 0.44}
    layer3.0.conv1: {nchw fp32 stock: 7.96, nhwc fp32 stock: 13.7, nhwc fp32 matmul: 16.0, nchw bf16 stock: 5.83, nhwc bf16 stock: 4.23, nhwc bf16 matmul: 4.13}
    layer3.0.bn1: {nchw fp32 stock: 0.812, nhwc fp32 stock: 0.355, nhwc fp32 numba fused: 0.319, nchw bf16 stock: 0.335, nhwc bf16 stock: 0.553, nhwc bf16 numba fused: 0.248}
    layer3.0.conv2: {nchw fp32 stock: 9.71, nhwc fp32 stock: 10.1, nchw bf16 stock: 6.09, nhwc bf16 stock: 7.29}
    layer3.0.bn2: {nchw fp32 stock: 0.211, nhwc fp32 stock: 0.115, nhwc fp32 numba fused: 0.118, nchw bf16 stock: 0.157, nhwc bf16 stock: 0.119, nhwc bf16 numba fused: 0.107}
    layer3.0.conv3: {nchw fp32 stock: 4.5, nhwc fp32 stock: 4.44, nhwc fp32 matmul: 7.99, nchw bf16 stock: 2.51, nhwc bf16 stock: 1.99, nhwc bf16 matmul: 1.78}
    layer3.0.bn3: {nchw fp32 stock: 0.834, nhwc fp32 stock: 0.381, nhwc fp32 numba: 0.308, nchw bf16 stock: 0.582, nhwc bf16 stock: 0.37, nhwc bf16 numba: 0.268}
    layer3.0.downsample.0: {nchw fp32 stock: 12.4, nhwc fp32 stock: 8.97, nhwc fp32 matmul: 16.3, nchw bf16 stock: 7.25, nhwc bf16 stock: 5.45, nhwc bf16 matmul: 4.98}
    layer3.0.downsample.1: {nchw fp32 stock: 0.834, nhwc fp32 stock: 0.381, nhwc fp32 numba: 0.308, nchw bf16 stock: 0.582, nhwc bf16 stock: 0.37, nhwc bf16 numba: 0.268}
    layer3.1.conv1: {nchw fp32 stock: 4.5, nhwc fp32 stock: 4.22, nhwc fp32 matmul: 8.06, nchw bf16 stock: 2.7, nhwc bf16 stock: 2.19, nhwc bf16 matmul: 1.89}
    layer3.1.bn1: {nchw fp32 stock: 0.211, nhwc fp32 stock: 0.115, nhwc fp32 numba fused: 0.118, nchw bf16 stock: 0.157, nhwc bf16 stock: 0.119, nhwc bf16 numba fused: 0.107}
    layer3.1.conv2: {nchw fp32 stock: 7.94, nhwc fp32 stock: 7.88, nchw bf16 stock: 4.83, nhwc bf16 stock: 5.92}
    layer3.1.bn2: {nchw fp32 stock: 0.211, nhwc fp32 stock: 0.115, nhwc fp32 numba fused: 0.118, nchw bf16 stock: 0.157, nhwc bf16 stock: 0.119, nhwc bf16 numba fused: 0.107}
    layer3.1.conv3: {nchw fp32 stock: 4.5, nhwc fp32 stock: 4.44, nhwc fp32 matmul: 7.99, nchw bf16 stock: 2.51, nhwc bf16 stock: 1.99, nhwc bf16 matmul: 1.78}
    layer3.1.bn3: {nchw fp32 stock: 0.834, nhwc fp32 stock: 0.381, nhwc fp32 numba: 0.308, nchw bf16 stock: 0.582, nhwc bf16 stock: 0.37, nhwc bf16 numba: 0.268}
    layer3.2.conv1: {nchw fp32 stock: 4.5, nhwc fp32 stock: 4.22, nhwc fp32 matmul: 8.06, nchw bf16 stock: 2.7, nhwc bf16 stock: 2.19, nhwc bf16 matmul: 1.89}
    layer3.2.bn1: {nchw fp32 stock: 0.211, nhwc fp32 stock: 0.115, nhwc fp32 numba fused: 0.118, nchw bf16 stock: 0.157, nhwc bf16 stock: 0.119, nhwc bf16 numba fused: 0.107}
    layer3.2.conv2: {nchw fp32 stock: 7.94, nhwc fp32 stock: 7.88, nchw bf16 stock: 4.83, nhwc bf16 stock: 5.92}
    layer3.2.bn2: {nchw fp32 stock: 0.211, nhwc fp32 stock: 0.115, nhwc fp32 numba fused: 0.118, nchw bf16 stock: 0.157, nhwc bf16 stock: 0.119, nhwc bf16 numba fused: 0.107}
    layer3.2.conv3: {nchw fp32 stock: 4.5, nhwc fp32 stock: 4.44, nhwc fp32 matmul: 7.99, nchw bf16 stock: 2.51, nhwc bf16 stock: 1.99, nhwc bf16 matmul: 1.78}
    layer3.2.bn3: {nchw fp32 stock: 0.834, nhwc fp32 stock: 0.381, nhwc fp32 numba: 0.308, nchw bf16 stock: 0.582, nhwc bf16 stock: 0.37, nhwc bf16 numba: 0.268}
    layer3.3.conv1: {nchw fp32 stock: 4.5, nhwc fp32 stock: 4.22, nhwc fp32 matmul: 8.06, nchw bf16 stock: 2.7, nhwc bf16 stock: 2.19, nhwc bf16 matmul: 1.89}
    layer3.3.bn1: {nchw fp32 stock: 0.211, nhwc fp32 stock: 0.115, nhwc fp32 numba fused: 0.118, nchw bf16 stock: 0.157, nhwc bf16 stock: 0.119, nhwc bf16 numba fused: 0.107}
    layer3.3.conv2: {nchw fp32 stock: 7.94, nhwc fp32 stock: 7.88, nchw bf16 stock: 4.83, nhwc bf16 stock: 5.92}
    layer3.3.bn2: {nchw fp32 stock: 0.211, nhwc fp32 stock: 0.115, nhwc fp32 numba fused: 0.118, nchw bf16 stock: 0.157, nhwc bf16 stock: 0.119, nhwc bf16 numba fused: 0.107}
    layer3.3.conv3: {nchw fp32 stock: 4.5, nhwc fp32 stock: 4.44, nhwc fp32 matmul: 7.99, nchw bf16 stock: 2.51, nhwc bf16 stock: 1.99, nhwc bf16 matmul: 1.78}
    layer3.3.bn3: {nchw fp32 stock: 0.834, nhwc fp32 stock: 0.381, nhwc fp32 numba: 0.308, nchw bf16 stock: 0.582, nhwc bf16 stock: 0.37, nhwc bf16 numba: 0.268}
    layer3.4.conv1: {nchw fp32 stock: 4.5, nhwc fp32 stock: 4.22, nhwc fp32 matmul: 8.06, nchw bf16 stock: 2.7, nhwc bf16 stock: 2.19, nhwc bf16 matmul: 1.89}
    layer3.4.bn1: {nchw fp32 stock: 0.211, nhwc fp32 stock: 0.115, nhwc fp32 numba fused: 0.118, nchw bf16 stock: 0.157, nhwc bf16 stock: 0.119, nhwc bf16 numba fused: 0.107}
    layer3.4.conv2: {nchw fp32 stock: 7.94, nhwc fp32 stock: 7.88, nchw bf16 stock: 4.83, nhwc bf16 stock: 5.92}
    layer3.4.bn2: {nchw fp32 stock: 0.211, nhwc fp32 stock: 0.115, nhwc fp32 numba fused: 0.118, nchw bf16 stock: 0.157, nhwc bf16 stock: 0.119, nhwc bf16 numba fused: 0.107}
    layer3.4.conv3: {nchw fp32 stock: 4.5, nhwc fp32 stock: 4.44, nhwc fp32 matmul: 7.99, nchw bf16 stock: 2.51, nhwc bf16 stock: 1.99, nhwc bf16 matmul: 1.78}
    layer3.4.bn3: {nchw fp32 stock: 0.834, nhwc fp32 stock: 0.381, nhwc fp32 numba: 0.308, nchw bf16 stock: 0.582, nhwc bf16 stock: 0.37, nhwc bf16 numba: 0.268}
    layer3.5.conv1: {nchw fp32 stock: 4.5, nhwc fp32 stock: 4.22, nhwc fp32 matmul: 8.06, nchw bf16 stock: 2.7, nhwc bf16 stock: 2.19, nhwc bf16 matmul: 1.89}
    layer3.5.bn1: {nchw fp32 stock: 0.211, nhwc fp32 stock: 0.115, nhwc fp32 numba fused: 0.118, nchw bf16 stock: 0.157, nhwc bf16 stock: 0.119, nhwc bf16 numba fused: 0.107}
    layer3.5.conv2: {nchw fp32 stock: 7.94, nhwc fp32 stock: 7.88, nchw bf16 stock: 4.83, nhwc bf16 stock: 5.92}
    layer3.5.bn2: {nchw fp32 stock: 0.211, nhwc fp32 stock: 0.115, nhwc fp32 numba fused: 0.118, nchw bf16 stock: 0.157, nhwc bf16 stock: 0.119, nhwc bf16 numba fused: 0.107}
    layer3.5.conv3: {nchw fp32 stock: 4.5, nhwc fp32 stock: 4.44, nhwc fp32 matmul: 7.99, nchw bf16 stock: 2.51, nhwc bf16 stock: 1.99, nhwc bf16 matmul: 1.78}
    layer3.5.bn3: {nchw fp32 stock: 0.834, nhwc fp32 stock: 0.381, nhwc fp32 numba: 0.308, nchw bf16 stock: 0.582, nhwc bf16 stock: 0.37, nhwc bf16 numba: 0.268}
    layer4.0.conv1: {nchw fp32 stock: 9.97, nhwc fp32 stock: 9.28, nhwc fp32 matmul: 15.3, nchw bf16 stock: 4.6, nhwc bf16 stock: 4.63, nhwc bf16 matmul: 4.12}
    layer4.0.bn1: {nchw fp32 stock: 0.385, nhwc fp32 stock: 0.208, nhwc fp32 numba fused: 0.177, nchw bf16 stock: 0.255, nhwc bf16 stock: 0.259, nhwc bf16 numba fused: 0.183}
    layer4.0.conv2: {nchw fp32 stock: 11.2, nhwc fp32 stock: 14.2, nchw bf16 stock: 8.7, nhwc bf16 stock: 10.8}
    layer4.0.bn2: {nchw fp32 stock: 0.134, nhwc fp32 stock: 0.0705, nhwc fp32 numba fused: 0.094, nchw bf16 stock: 0.187, nhwc bf16 stock: 0.0793, nhwc bf16 numba fused: 0.0861}
    layer4.0.conv3: {nchw fp32 stock: 4.65, nhwc fp32 stock: 4.84, nhwc fp32 matmul: 7.99, nchw bf16 stock: 3.22, nhwc bf16 stock: 3.41, nhwc bf16 matmul: 2.03}
    layer4.0.bn3: {nchw fp32 stock: 0.457, nhwc fp32 stock: 0.223, nhwc fp32 numba: 0.234, nchw bf16 stock: 0.749, nhwc bf16 stock: 0.312, nhwc bf16 numba: 0.178}
    layer4.0.downsample.0: {nchw fp32 stock: 14.6, nhwc fp32 stock: 13.1, nhwc fp32 matmul: 16.3, nchw bf16 stock: 9.34, nhwc bf16 stock: 9.23, nhwc bf16 matmul: 4.95}
    layer4.0.downsample.1: {nchw fp32 stock: 0.457, nhwc fp32 stock: 0.223, nhwc fp32 numba: 0.234, nchw bf16 stock: 0.749, nhwc bf16 stock: 0.312, nhwc bf16 numba: 0.178}
    layer4.1.conv1: {nchw fp32 stock: 5.79, nhwc fp32 stock: 6.42, nhwc fp32 matmul: 8.54, nchw bf16 stock: 4.46, nhwc bf16 stock: 5.11, nhwc bf16 matmul: 2.15}
    layer4.1.bn1: {nchw fp32 stock: 0.134, nhwc fp32 stock: 0.0705, nhwc fp32 numba fused: 0.094, nchw bf16 stock: 0.187, nhwc bf16 stock: 0.0793, nhwc bf16 numba fused: 0.0861}
    layer4.1.conv2: {nchw fp32 stock: 9.35, nhwc fp32 stock: 11.4, nchw bf16 stock: 6.17, nhwc bf16 stock: 8.76}
    layer4.1.bn2: {nchw fp32 stock: 0.134, nhwc fp32 stock: 0.0705, nhwc fp32 numba fused: 0.094, nchw bf16 stock: 0.187, nhwc bf16 stock: 0.0793, nhwc bf16 numba fused: 0.0861}
    layer4.1.conv3: {nchw fp32 stock: 4.65, nhwc fp32 stock: 4.84, nhwc fp32 matmul: 7.99, nchw bf16 stock: 3.22, nhwc bf16 stock: 3.41, nhwc bf16 matmul: 2.03}
    layer4.1.bn3: {nchw fp32 stock: 0.457, nhwc fp32 stock: 0.223, nhwc fp32 numba: 0.234, nchw bf16 stock: 0.749, nhwc bf16 stock: 0.312, nhwc bf16 numba: 0.178}
    layer4.2.conv1: {nchw fp32 stock: 5.79, nhwc fp32 stock: 6.42, nhwc fp32 matmul: 8.54, nchw bf16 stock: 4.46, nhwc bf16 stock: 5.11, nhwc bf16 matmul: 2.15}
    layer4.2.bn1: {nchw fp32 stock: 0.134, nhwc fp32 stock: 0.0705, nhwc fp32 numba fused: 0.094, nchw bf16 stock: 0.187, nhwc bf16 stock: 0.0793, nhwc bf16 numba fused: 0.0861}
    layer4.2.conv2: {nchw fp32 stock: 9.35, nhwc fp32 stock: 11.4, nchw bf16 stock: 6.17, nhwc bf16 stock: 8.76}
    layer4.2.bn2: {nchw fp32 stock: 0.134, nhwc fp32 stock: 0.0705, nhwc fp32 numba fused: 0.094, nchw bf16 stock: 0.187, nhwc bf16 stock: 0.0793, nhwc bf16 numba fused: 0.0861}
    layer4.2.conv3: {nchw fp32 stock: 4.65, nhwc fp32 stock: 4.84, nhwc fp32 matmul: 7.99, nchw bf16 stock: 3.22, nhwc bf16 stock: 3.41, nhwc bf16 matmul: 2.03}
    layer4.2.bn3: {nchw fp32 stock: 0.457, nhwc fp32 stock: 0.223, nhwc fp32 numba: 0.234, nchw bf16 stock: 0.749, nhwc bf16 stock: 0.312, nhwc bf16 numba: 0.178}

# What was seen of the model. Not for editing.
trace:
  layers:
    conv1: {site: bn1, kind: conv, signature: '3 to 64, 7x7', shapes: [8x3x160x160], training: true, autocast: bf16, takes: nchw fp32, runs: nchw bf16, gives: nchw bf16, reads: 0, writes: 1}
    bn1: {site: bn1, kind: batch, signature: 64 channels, shapes: [8x64x80x80], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 1, writes: 2, conv: conv1, activation: relu}
    layer1.0.conv1: {site: layer1.0.bn1, kind: conv, signature: '64 to 64, 1x1', shapes: [8x64x40x40], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 2, writes: 3}
    layer1.0.bn1: {site: layer1.0.bn1, kind: batch, signature: 64 channels, shapes: [8x64x40x40], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 3, writes: 4, conv: layer1.0.conv1, activation: relu}
    layer1.0.conv2: {site: layer1.0.bn2, kind: conv, signature: '64 to 64, 3x3', shapes: [8x64x40x40], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 4, writes: 5}
    layer1.0.bn2: {site: layer1.0.bn2, kind: batch, signature: 64 channels, shapes: [8x64x40x40], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 5, writes: 6, conv: layer1.0.conv2, activation: relu}
    layer1.0.conv3: {site: layer1.0.bn3, kind: conv, signature: '64 to 256, 1x1', shapes: [8x64x40x40], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 6, writes: 7}
    layer1.0.bn3: {site: layer1.0.bn3, kind: batch, signature: 256 channels, shapes: [8x256x40x40], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 7, writes: 8, conv: layer1.0.conv3}
    layer1.0.downsample.0: {site: layer1.0.downsample.1, kind: conv, signature: '64 to 256, 1x1', shapes: [8x64x40x40], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 2, writes: 9}
    layer1.0.downsample.1: {site: layer1.0.downsample.1, kind: batch, signature: 256 channels, shapes: [8x256x40x40], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 9, writes: 8, conv: layer1.0.downsample.0}
    layer1.1.conv1: {site: layer1.1.bn1, kind: conv, signature: '256 to 64, 1x1', shapes: [8x256x40x40], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 8, writes: 10}
    layer1.1.bn1: {site: layer1.1.bn1, kind: batch, signature: 64 channels, shapes: [8x64x40x40], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 10, writes: 11, conv: layer1.1.conv1, activation: relu}
    layer1.1.conv2: {site: layer1.1.bn2, kind: conv, signature: '64 to 64, 3x3', shapes: [8x64x40x40], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 11, writes: 12}
    layer1.1.bn2: {site: layer1.1.bn2, kind: batch, signature: 64 channels, shapes: [8x64x40x40], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 12, writes: 13, conv: layer1.1.conv2, activation: relu}
    layer1.1.conv3: {site: layer1.1.bn3, kind: conv, signature: '64 to 256, 1x1', shapes: [8x64x40x40], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 13, writes: 14}
    layer1.1.bn3: {site: layer1.1.bn3, kind: batch, signature: 256 channels, shapes: [8x256x40x40], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 14, writes: 8, conv: layer1.1.conv3}
    layer1.2.conv1: {site: layer1.2.bn1, kind: conv, signature: '256 to 64, 1x1', shapes: [8x256x40x40], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 8, writes: 15}
    layer1.2.bn1: {site: layer1.2.bn1, kind: batch, signature: 64 channels, shapes: [8x64x40x40], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 15, writes: 16, conv: layer1.2.conv1, activation: relu}
    layer1.2.conv2: {site: layer1.2.bn2, kind: conv, signature: '64 to 64, 3x3', shapes: [8x64x40x40], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 16, writes: 17}
    layer1.2.bn2: {site: layer1.2.bn2, kind: batch, signature: 64 channels, shapes: [8x64x40x40], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 17, writes: 18, conv: layer1.2.conv2, activation: relu}
    layer1.2.conv3: {site: layer1.2.bn3, kind: conv, signature: '64 to 256, 1x1', shapes: [8x64x40x40], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 18, writes: 19}
    layer1.2.bn3: {site: layer1.2.bn3, kind: batch, signature: 256 channels, shapes: [8x256x40x40], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 19, writes: 8, conv: layer1.2.conv3}
    layer2.0.conv1: {site: layer2.0.bn1, kind: conv, signature: '256 to 128, 1x1', shapes: [8x256x40x40], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 8, writes: 20}
    layer2.0.bn1: {site: layer2.0.bn1, kind: batch, signature: 128 channels, shapes: [8x128x40x40], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 20, writes: 21, conv: layer2.0.conv1, activation: relu}
    layer2.0.conv2: {site: layer2.0.bn2, kind: conv, signature: '128 to 128, 3x3', shapes: [8x128x40x40], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 21, writes: 22}
    layer2.0.bn2: {site: layer2.0.bn2, kind: batch, signature: 128 channels, shapes: [8x128x20x20], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 22, writes: 23, conv: layer2.0.conv2, activation: relu}
    layer2.0.conv3: {site: layer2.0.bn3, kind: conv, signature: '128 to 512, 1x1', shapes: [8x128x20x20], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 23, writes: 24}
    layer2.0.bn3: {site: layer2.0.bn3, kind: batch, signature: 512 channels, shapes: [8x512x20x20], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 24, writes: 25, conv: layer2.0.conv3}
    layer2.0.downsample.0: {site: layer2.0.downsample.1, kind: conv, signature: '256 to 512, 1x1', shapes: [8x256x40x40], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 8, writes: 26}
    layer2.0.downsample.1: {site: layer2.0.downsample.1, kind: batch, signature: 512 channels, shapes: [8x512x20x20], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 26, writes: 25, conv: layer2.0.downsample.0}
    layer2.1.conv1: {site: layer2.1.bn1, kind: conv, signature: '512 to 128, 1x1', shapes: [8x512x20x20], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 25, writes: 27}
    layer2.1.bn1: {site: layer2.1.bn1, kind: batch, signature: 128 channels, shapes: [8x128x20x20], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 27, writes: 28, conv: layer2.1.conv1, activation: relu}
    layer2.1.conv2: {site: layer2.1.bn2, kind: conv, signature: '128 to 128, 3x3', shapes: [8x128x20x20], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 28, writes: 29}
    layer2.1.bn2: {site: layer2.1.bn2, kind: batch, signature: 128 channels, shapes: [8x128x20x20], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 29, writes: 30, conv: layer2.1.conv2, activation: relu}
    layer2.1.conv3: {site: layer2.1.bn3, kind: conv, signature: '128 to 512, 1x1', shapes: [8x128x20x20], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 30, writes: 31}
    layer2.1.bn3: {site: layer2.1.bn3, kind: batch, signature: 512 channels, shapes: [8x512x20x20], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 31, writes: 25, conv: layer2.1.conv3}
    layer2.2.conv1: {site: layer2.2.bn1, kind: conv, signature: '512 to 128, 1x1', shapes: [8x512x20x20], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 25, writes: 32}
    layer2.2.bn1: {site: layer2.2.bn1, kind: batch, signature: 128 channels, shapes: [8x128x20x20], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 32, writes: 33, conv: layer2.2.conv1, activation: relu}
    layer2.2.conv2: {site: layer2.2.bn2, kind: conv, signature: '128 to 128, 3x3', shapes: [8x128x20x20], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 33, writes: 34}
    layer2.2.bn2: {site: layer2.2.bn2, kind: batch, signature: 128 channels, shapes: [8x128x20x20], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 34, writes: 35, conv: layer2.2.conv2, activation: relu}
    layer2.2.conv3: {site: layer2.2.bn3, kind: conv, signature: '128 to 512, 1x1', shapes: [8x128x20x20], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 35, writes: 36}
    layer2.2.bn3: {site: layer2.2.bn3, kind: batch, signature: 512 channels, shapes: [8x512x20x20], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 36, writes: 25, conv: layer2.2.conv3}
    layer2.3.conv1: {site: layer2.3.bn1, kind: conv, signature: '512 to 128, 1x1', shapes: [8x512x20x20], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 25, writes: 37}
    layer2.3.bn1: {site: layer2.3.bn1, kind: batch, signature: 128 channels, shapes: [8x128x20x20], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 37, writes: 38, conv: layer2.3.conv1, activation: relu}
    layer2.3.conv2: {site: layer2.3.bn2, kind: conv, signature: '128 to 128, 3x3', shapes: [8x128x20x20], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 38, writes: 39}
    layer2.3.bn2: {site: layer2.3.bn2, kind: batch, signature: 128 channels, shapes: [8x128x20x20], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 39, writes: 40, conv: layer2.3.conv2, activation: relu}
    layer2.3.conv3: {site: layer2.3.bn3, kind: conv, signature: '128 to 512, 1x1', shapes: [8x128x20x20], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 40, writes: 41}
    layer2.3.bn3: {site: layer2.3.bn3, kind: batch, signature: 512 channels, shapes: [8x512x20x20], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 41, writes: 25, conv: layer2.3.conv3}
    layer3.0.conv1: {site: layer3.0.bn1, kind: conv, signature: '512 to 256, 1x1', shapes: [8x512x20x20], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 25, writes: 42}
    layer3.0.bn1: {site: layer3.0.bn1, kind: batch, signature: 256 channels, shapes: [8x256x20x20], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 42, writes: 43, conv: layer3.0.conv1, activation: relu}
    layer3.0.conv2: {site: layer3.0.bn2, kind: conv, signature: '256 to 256, 3x3', shapes: [8x256x20x20], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 43, writes: 44}
    layer3.0.bn2: {site: layer3.0.bn2, kind: batch, signature: 256 channels, shapes: [8x256x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 44, writes: 45, conv: layer3.0.conv2, activation: relu}
    layer3.0.conv3: {site: layer3.0.bn3, kind: conv, signature: '256 to 1024, 1x1', shapes: [8x256x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 45, writes: 46}
    layer3.0.bn3: {site: layer3.0.bn3, kind: batch, signature: 1024 channels, shapes: [8x1024x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 46, writes: 47, conv: layer3.0.conv3}
    layer3.0.downsample.0: {site: layer3.0.downsample.1, kind: conv, signature: '512 to 1024, 1x1', shapes: [8x512x20x20], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 25, writes: 48}
    layer3.0.downsample.1: {site: layer3.0.downsample.1, kind: batch, signature: 1024 channels, shapes: [8x1024x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 48, writes: 47, conv: layer3.0.downsample.0}
    layer3.1.conv1: {site: layer3.1.bn1, kind: conv, signature: '1024 to 256, 1x1', shapes: [8x1024x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 47, writes: 49}
    layer3.1.bn1: {site: layer3.1.bn1, kind: batch, signature: 256 channels, shapes: [8x256x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 49, writes: 50, conv: layer3.1.conv1, activation: relu}
    layer3.1.conv2: {site: layer3.1.bn2, kind: conv, signature: '256 to 256, 3x3', shapes: [8x256x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 50, writes: 51}
    layer3.1.bn2: {site: layer3.1.bn2, kind: batch, signature: 256 channels, shapes: [8x256x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 51, writes: 52, conv: layer3.1.conv2, activation: relu}
    layer3.1.conv3: {site: layer3.1.bn3, kind: conv, signature: '256 to 1024, 1x1', shapes: [8x256x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 52, writes: 53}
    layer3.1.bn3: {site: layer3.1.bn3, kind: batch, signature: 1024 channels, shapes: [8x1024x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 53, writes: 47, conv: layer3.1.conv3}
    layer3.2.conv1: {site: layer3.2.bn1, kind: conv, signature: '1024 to 256, 1x1', shapes: [8x1024x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 47, writes: 54}
    layer3.2.bn1: {site: layer3.2.bn1, kind: batch, signature: 256 channels, shapes: [8x256x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 54, writes: 55, conv: layer3.2.conv1, activation: relu}
    layer3.2.conv2: {site: layer3.2.bn2, kind: conv, signature: '256 to 256, 3x3', shapes: [8x256x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 55, writes: 56}
    layer3.2.bn2: {site: layer3.2.bn2, kind: batch, signature: 256 channels, shapes: [8x256x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 56, writes: 57, conv: layer3.2.conv2, activation: relu}
    layer3.2.conv3: {site: layer3.2.bn3, kind: conv, signature: '256 to 1024, 1x1', shapes: [8x256x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 57, writes: 58}
    layer3.2.bn3: {site: layer3.2.bn3, kind: batch, signature: 1024 channels, shapes: [8x1024x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 58, writes: 47, conv: layer3.2.conv3}
    layer3.3.conv1: {site: layer3.3.bn1, kind: conv, signature: '1024 to 256, 1x1', shapes: [8x1024x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 47, writes: 59}
    layer3.3.bn1: {site: layer3.3.bn1, kind: batch, signature: 256 channels, shapes: [8x256x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 59, writes: 60, conv: layer3.3.conv1, activation: relu}
    layer3.3.conv2: {site: layer3.3.bn2, kind: conv, signature: '256 to 256, 3x3', shapes: [8x256x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 60, writes: 61}
    layer3.3.bn2: {site: layer3.3.bn2, kind: batch, signature: 256 channels, shapes: [8x256x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 61, writes: 62, conv: layer3.3.conv2, activation: relu}
    layer3.3.conv3: {site: layer3.3.bn3, kind: conv, signature: '256 to 1024, 1x1', shapes: [8x256x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 62, writes: 63}
    layer3.3.bn3: {site: layer3.3.bn3, kind: batch, signature: 1024 channels, shapes: [8x1024x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 63, writes: 47, conv: layer3.3.conv3}
    layer3.4.conv1: {site: layer3.4.bn1, kind: conv, signature: '1024 to 256, 1x1', shapes: [8x1024x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 47, writes: 64}
    layer3.4.bn1: {site: layer3.4.bn1, kind: batch, signature: 256 channels, shapes: [8x256x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 64, writes: 65, conv: layer3.4.conv1, activation: relu}
    layer3.4.conv2: {site: layer3.4.bn2, kind: conv, signature: '256 to 256, 3x3', shapes: [8x256x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 65, writes: 66}
    layer3.4.bn2: {site: layer3.4.bn2, kind: batch, signature: 256 channels, shapes: [8x256x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 66, writes: 67, conv: layer3.4.conv2, activation: relu}
    layer3.4.conv3: {site: layer3.4.bn3, kind: conv, signature: '256 to 1024, 1x1', shapes: [8x256x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 67, writes: 68}
    layer3.4.bn3: {site: layer3.4.bn3, kind: batch, signature: 1024 channels, shapes: [8x1024x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 68, writes: 47, conv: layer3.4.conv3}
    layer3.5.conv1: {site: layer3.5.bn1, kind: conv, signature: '1024 to 256, 1x1', shapes: [8x1024x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 47, writes: 69}
    layer3.5.bn1: {site: layer3.5.bn1, kind: batch, signature: 256 channels, shapes: [8x256x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 69, writes: 70, conv: layer3.5.conv1, activation: relu}
    layer3.5.conv2: {site: layer3.5.bn2, kind: conv, signature: '256 to 256, 3x3', shapes: [8x256x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 70, writes: 71}
    layer3.5.bn2: {site: layer3.5.bn2, kind: batch, signature: 256 channels, shapes: [8x256x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 71, writes: 72, conv: layer3.5.conv2, activation: relu}
    layer3.5.conv3: {site: layer3.5.bn3, kind: conv, signature: '256 to 1024, 1x1', shapes: [8x256x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 72, writes: 73}
    layer3.5.bn3: {site: layer3.5.bn3, kind: batch, signature: 1024 channels, shapes: [8x1024x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 73, writes: 47, conv: layer3.5.conv3}
    layer4.0.conv1: {site: layer4.0.bn1, kind: conv, signature: '1024 to 512, 1x1', shapes: [8x1024x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 47, writes: 74}
    layer4.0.bn1: {site: layer4.0.bn1, kind: batch, signature: 512 channels, shapes: [8x512x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 74, writes: 75, conv: layer4.0.conv1, activation: relu}
    layer4.0.conv2: {site: layer4.0.bn2, kind: conv, signature: '512 to 512, 3x3', shapes: [8x512x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 75, writes: 76}
    layer4.0.bn2: {site: layer4.0.bn2, kind: batch, signature: 512 channels, shapes: [8x512x5x5], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 76, writes: 77, conv: layer4.0.conv2, activation: relu}
    layer4.0.conv3: {site: layer4.0.bn3, kind: conv, signature: '512 to 2048, 1x1', shapes: [8x512x5x5], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 77, writes: 78}
    layer4.0.bn3: {site: layer4.0.bn3, kind: batch, signature: 2048 channels, shapes: [8x2048x5x5], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 78, writes: 79, conv: layer4.0.conv3}
    layer4.0.downsample.0: {site: layer4.0.downsample.1, kind: conv, signature: '1024 to 2048, 1x1', shapes: [8x1024x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 47, writes: 80}
    layer4.0.downsample.1: {site: layer4.0.downsample.1, kind: batch, signature: 2048 channels, shapes: [8x2048x5x5], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 80, writes: 79, conv: layer4.0.downsample.0}
    layer4.1.conv1: {site: layer4.1.bn1, kind: conv, signature: '2048 to 512, 1x1', shapes: [8x2048x5x5], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 79, writes: 81}
    layer4.1.bn1: {site: layer4.1.bn1, kind: batch, signature: 512 channels, shapes: [8x512x5x5], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 81, writes: 82, conv: layer4.1.conv1, activation: relu}
    layer4.1.conv2: {site: layer4.1.bn2, kind: conv, signature: '512 to 512, 3x3', shapes: [8x512x5x5], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 82, writes: 83}
    layer4.1.bn2: {site: layer4.1.bn2, kind: batch, signature: 512 channels, shapes: [8x512x5x5], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 83, writes: 84, conv: layer4.1.conv2, activation: relu}
    layer4.1.conv3: {site: layer4.1.bn3, kind: conv, signature: '512 to 2048, 1x1', shapes: [8x512x5x5], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 84, writes: 85}
    layer4.1.bn3: {site: layer4.1.bn3, kind: batch, signature: 2048 channels, shapes: [8x2048x5x5], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 85, writes: 79, conv: layer4.1.conv3}
    layer4.2.conv1: {site: layer4.2.bn1, kind: conv, signature: '2048 to 512, 1x1', shapes: [8x2048x5x5], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 79, writes: 86}
    layer4.2.bn1: {site: layer4.2.bn1, kind: batch, signature: 512 channels, shapes: [8x512x5x5], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 86, writes: 87, conv: layer4.2.conv1, activation: relu}
    layer4.2.conv2: {site: layer4.2.bn2, kind: conv, signature: '512 to 512, 3x3', shapes: [8x512x5x5], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 87, writes: 88}
    layer4.2.bn2: {site: layer4.2.bn2, kind: batch, signature: 512 channels, shapes: [8x512x5x5], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 88, writes: 89, conv: layer4.2.conv2, activation: relu}
    layer4.2.conv3: {site: layer4.2.bn3, kind: conv, signature: '512 to 2048, 1x1', shapes: [8x512x5x5], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 89, writes: 90}
    layer4.2.bn3: {site: layer4.2.bn3, kind: batch, signature: 2048 channels, shapes: [8x2048x5x5], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 90, writes: 79, conv: layer4.2.conv3}
  networks:
  - {module: '', training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [2], weights: fp32, inputs: [8x3x160x160]}
  - {module: layer1, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [8x64x40x40], inner: true}
  - {module: layer1.0, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [8x64x40x40], inner: true}
  - {module: layer1.1, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [8x256x40x40], inner: true}
  - {module: layer1.2, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [8x256x40x40], inner: true}
  - {module: layer2, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [8x256x40x40], inner: true}
  - {module: layer2.0, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [8x256x40x40], inner: true}
  - {module: layer2.1, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [8x512x20x20], inner: true}
  - {module: layer2.2, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [8x512x20x20], inner: true}
  - {module: layer2.3, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [8x512x20x20], inner: true}
  - {module: layer3, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [8x512x20x20], inner: true}
  - {module: layer3.0, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [8x512x20x20], inner: true}
  - {module: layer3.1, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [8x1024x10x10], inner: true}
  - {module: layer3.2, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [8x1024x10x10], inner: true}
  - {module: layer3.3, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [8x1024x10x10], inner: true}
  - {module: layer3.4, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [8x1024x10x10], inner: true}
  - {module: layer3.5, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [8x1024x10x10], inner: true}
  - {module: layer4, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [8x1024x10x10], inner: true}
  - {module: layer4.0, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [8x1024x10x10], inner: true}
  - {module: layer4.1, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [8x2048x5x5], inner: true}
  - {module: layer4.2, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [8x2048x5x5], inner: true}
  rewrites:
    residual layer1.0: {kind: residual, module: layer1.0, layers: [layer1.0.bn3]}
    residual layer1.1: {kind: residual, module: layer1.1, layers: [layer1.1.bn3]}
    residual layer1.2: {kind: residual, module: layer1.2, layers: [layer1.2.bn3]}
    residual layer2.0: {kind: residual, module: layer2.0, layers: [layer2.0.bn3]}
    residual layer2.1: {kind: residual, module: layer2.1, layers: [layer2.1.bn3]}
    residual layer2.2: {kind: residual, module: layer2.2, layers: [layer2.2.bn3]}
    residual layer2.3: {kind: residual, module: layer2.3, layers: [layer2.3.bn3]}
    residual layer3.0: {kind: residual, module: layer3.0, layers: [layer3.0.bn3]}
    residual layer3.1: {kind: residual, module: layer3.1, layers: [layer3.1.bn3]}
    residual layer3.2: {kind: residual, module: layer3.2, layers: [layer3.2.bn3]}
    residual layer3.3: {kind: residual, module: layer3.3, layers: [layer3.3.bn3]}
    residual layer3.4: {kind: residual, module: layer3.4, layers: [layer3.4.bn3]}
    residual layer3.5: {kind: residual, module: layer3.5, layers: [layer3.5.bn3]}
    residual layer4.0: {kind: residual, module: layer4.0, layers: [layer4.0.bn3]}
    residual layer4.1: {kind: residual, module: layer4.1, layers: [layer4.1.bn3]}
    residual layer4.2: {kind: residual, module: layer4.2, layers: [layer4.2.bn3]}
    max_pool maxpool: {kind: max_pool, module: maxpool, layers: [bn1], settings: {channels: [64]}}

# Shows that the file is whole.
end: true
