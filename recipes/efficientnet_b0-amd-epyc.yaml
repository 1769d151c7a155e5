# An autotune recipe. `autotune show FILE` explains it.
format: 2
model: EfficientNet
precision: bf16-mixed

# Yours to edit. A site is a norm with its convolution; delete its line to run it stock.
# layout: nchw or nhwc. precision: fp32, bf16 or fp16.
# Optional: kernel, conv_kernel, fuse, norm_layout, norm_precision.
sites:
  features.0.1: {layout: nhwc, precision: fp32, kernel: numba, fuse: true, norm_precision: bf16}
  features.1.0.block.0.1: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  features.1.0.block.1.fc1: {layout: nhwc, precision: fp32, conv_kernel: matmul}
  features.1.0.block.1.fc2: {layout: nhwc, precision: bf16, conv_kernel: matmul}
  features.1.0.block.2.1: {layout: nhwc, precision: bf16, kernel: numba}
  features.2.0.block.0.1: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  features.2.0.block.1.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: depthwise, fuse: true}
  features.2.0.block.2.fc1: {layout: nhwc, precision: fp32, conv_kernel: matmul}
  features.2.0.block.2.fc2: {layout: nhwc, precision: bf16}
  features.2.0.block.3.1: {layout: nhwc, precision: bf16, kernel: numba}
  features.2.1.block.0.1: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  features.2.1.block.1.1: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  features.2.1.block.2.fc1: {layout: nhwc, precision: fp32, conv_kernel: matmul}
  features.2.1.block.2.fc2: {layout: nhwc, precision: bf16, conv_kernel: matmul}
  features.2.1.block.3.1: {layout: nhwc, precision: bf16, kernel: numba}
  features.3.0.block.0.1: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  features.3.0.block.1.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: depthwise, fuse: true}
  features.3.0.block.2.fc1: {layout: nhwc, precision: fp32, conv_kernel: matmul}
  features.3.0.block.2.fc2: {layout: nhwc, precision: bf16, conv_kernel: matmul}
  features.3.0.block.3.1: {layout: nhwc, precision: bf16, kernel: numba}
  features.3.1.block.0.1: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  features.3.1.block.1.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: depthwise, fuse: true}
  features.3.1.block.2.fc1: {layout: nhwc, precision: fp32, conv_kernel: matmul}
  features.3.1.block.2.fc2: {layout: nhwc, precision: bf16, conv_kernel: matmul}
  features.3.1.block.3.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul}
  features.4.0.block.0.1: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  features.4.0.block.1.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: depthwise, fuse: true}
  features.4.0.block.2.fc1: {layout: nhwc, precision: fp32, conv_kernel: matmul}
  features.4.0.block.2.fc2: {layout: nhwc, precision: bf16, conv_kernel: matmul}
  features.4.0.block.3.1: {layout: nhwc, precision: bf16, conv_kernel: matmul}
  features.4.1.block.0.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul, fuse: true}
  features.4.1.block.1.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: depthwise, fuse: true}
  features.4.1.block.2.fc1: {layout: nhwc, precision: fp32, conv_kernel: matmul}
  features.4.1.block.2.fc2: {layout: nhwc, precision: bf16, conv_kernel: matmul}
  features.4.1.block.3.1: {layout: nhwc, precision: bf16, conv_kernel: matmul}
  features.4.2.block.0.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul, fuse: true}
  features.4.2.block.1.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: depthwise, fuse: true}
  features.4.2.block.2.fc1: {layout: nhwc, precision: fp32, conv_kernel: matmul}
  features.4.2.block.2.fc2: {layout: nhwc, precision: bf16, conv_kernel: matmul}
  features.4.2.block.3.1: {layout: nhwc, precision: bf16, conv_kernel: matmul}
  features.5.0.block.0.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul, fuse: true}
  features.5.0.block.1.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: depthwise, fuse: true}
  features.5.0.block.2.fc1: {layout: nhwc, precision: fp32, conv_kernel: matmul}
  features.5.0.block.2.fc2: {layout: nhwc, precision: bf16, conv_kernel: matmul}
  features.5.0.block.3.1: {layout: nhwc, precision: bf16, conv_kernel: matmul}
  features.5.1.block.0.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul, fuse: true}
  features.5.1.block.1.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: depthwise, fuse: true}
  features.5.1.block.2.fc1: {layout: nhwc, precision: fp32, conv_kernel: matmul}
  features.5.1.block.2.fc2: {layout: nhwc, precision: bf16, conv_kernel: matmul}
  features.5.1.block.3.1: {layout: nhwc, precision: bf16, conv_kernel: matmul}
  features.5.2.block.0.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul, fuse: true}
  features.5.2.block.1.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: depthwise, fuse: true}
  features.5.2.block.2.fc1: {layout: nhwc, precision: fp32, conv_kernel: matmul}
  features.5.2.block.2.fc2: {layout: nhwc, precision: bf16, conv_kernel: matmul}
  features.5.2.block.3.1: {layout: nhwc, precision: bf16, conv_kernel: matmul}
  features.6.0.block.0.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul, fuse: true}
  features.6.0.block.1.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: depthwise, fuse: true, norm_precision: fp32}
  features.6.0.block.2.fc1: {layout: nhwc, precision: fp32, conv_kernel: matmul}
  features.6.0.block.2.fc2: {layout: nhwc, precision: fp32, conv_kernel: matmul}
  features.6.0.block.3.1: {layout: nhwc, precision: bf16, conv_kernel: matmul}
  features.6.1.block.0.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul, fuse: true}
  features.6.1.block.1.1: {layout: nhwc, precision: fp32, kernel: numba, conv_kernel: depthwise, fuse: true}
  features.6.1.block.2.fc1: {layout: nhwc, precision: fp32, conv_kernel: matmul}
  features.6.1.block.2.fc2: {layout: nhwc, precision: fp32, conv_kernel: matmul}
  features.6.1.block.3.1: {layout: nhwc, precision: bf16, conv_kernel: matmul}
  features.6.2.block.0.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul, fuse: true}
  features.6.2.block.1.1: {layout: nhwc, precision: fp32, kernel: numba, conv_kernel: depthwise, fuse: true}
  features.6.2.block.2.fc1: {layout: nhwc, precision: fp32, conv_kernel: matmul}
  features.6.2.block.2.fc2: {layout: nhwc, precision: fp32, conv_kernel: matmul}
  features.6.2.block.3.1: {layout: nhwc, precision: bf16, conv_kernel: matmul}
  features.6.3.block.0.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul, fuse: true}
  features.6.3.block.1.1: {layout: nhwc, precision: fp32, kernel: numba, conv_kernel: depthwise, fuse: true}
  features.6.3.block.2.fc1: {layout: nhwc, precision: fp32, conv_kernel: matmul}
  features.6.3.block.2.fc2: {layout: nhwc, precision: fp32, conv_kernel: matmul}
  features.6.3.block.3.1: {layout: nhwc, precision: bf16, conv_kernel: matmul}
  features.7.0.block.0.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul, fuse: true}
  features.7.0.block.1.1: {layout: nhwc, precision: fp32, kernel: numba, fuse: true}
  features.7.0.block.2.fc1: {layout: nhwc, precision: fp32, conv_kernel: matmul}
  features.7.0.block.2.fc2: {layout: nhwc, precision: fp32, conv_kernel: matmul}
  features.7.0.block.3.1: {layout: nhwc, precision: bf16, conv_kernel: matmul}
  features.8.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul, fuse: true, norm_precision: fp32}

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
  gain_over_stock: {value: 2.643, low: 2.411, high: 2.896}
  gain_over_best_uniform: {value: 2.007, low: 1.749, high: 2.304}
  best_uniform: uniform nhwc fp32
  timings:
  - {name: stock, ms: {value: 332.6, low: 315.3, high: 350.8}, samples: 12, peak_mb: 255.58}
  - {name: uniform nchw bf16, ms: {value: 332.6, low: 315.3, high: 350.8}, samples: 12, peak_mb: 255.58}
  - {name: uniform nhwc bf16, ms: {value: 308.0, low: 219.2, high: 432.8}, samples: 3, peak_mb: 255.58}
  - {name: uniform nchw fp32, ms: {value: 606.9, low: 606.9, high: 606.9}, samples: 0, abandoned: true}
  - {name: uniform nhwc fp32, ms: {value: 256.0, low: 230.8, high: 283.9}, samples: 12, peak_mb: 468.14}
  - {name: recipe, ms: {value: 126.1, low: 117.6, high: 135.2}, samples: 12, peak_mb: 203.55}
  budget_seconds: 300.0
  tuning_seconds: 52.6
  trials: 14
  conversions:
    stock: 0
    recipe: 1
  alternatives:
    features.0.0: {nchw fp32 stock: 1.47, nhwc fp32 stock: 1.12, nchw bf16 stock: 1.51, nhwc bf16 stock: 1.04}
    features.0.1: {nchw fp32 stock: 2.17, nhwc fp32 stock: 1.16, nhwc fp32 numba fused: 0.986, nchw bf16 stock: 0.83, nhwc bf16 stock: 1.07, nhwc bf16 numba fused: 0.857}
    features.1.0.block.0.0: {nchw fp32 stock: 3.73, nhwc fp32 stock: 1.33, nhwc fp32 depthwise: 2.46, nchw bf16 stock: 3.42, nhwc bf16 stock: 1.18, nhwc bf16 depthwise: 1.7}
    features.1.0.block.0.1: {nchw fp32 stock: 2.17, nhwc fp32 stock: 1.16, nhwc fp32 numba fused: 0.986, nchw bf16 stock: 0.83, nhwc bf16 stock: 1.07, nhwc bf16 numba fused: 0.857}
    features.1.0.block.1.fc1: {nchw fp32 stock: 0.266, nhwc fp32 stock: 0.161, nhwc fp32 matmul: 0.085, nchw bf16 stock: 0.206, nhwc bf16 stock: 0.179, nhwc bf16 matmul: 0.095}
    features.1.0.block.1.fc2: {nchw fp32 stock: 0.188, nhwc fp32 stock: 0.174, nhwc fp32 matmul: 0.0967, nchw bf16 stock: 0.227, nhwc bf16 stock: 0.226, nhwc bf16 matmul: 0.097}
    features.1.0.block.2.0: {nchw fp32 stock: 2.01, nhwc fp32 stock: 0.883, nhwc fp32 matmul: 2.27, nchw bf16 stock: 2.38, nhwc bf16 stock: 0.626, nhwc bf16 matmul: 0.779}
    features.1.0.block.2.1: {nchw fp32 stock: 0.987, nhwc fp32 stock: 0.704, nhwc fp32 numba: 0.352, nchw bf16 stock: 0.396, nhwc bf16 stock: 0.688, nhwc bf16 numba: 0.291}
    features.2.0.block.0.0: {nhwc fp32 stock: 3.5, nhwc fp32 matmul: 7.71, nchw bf16 stock: 8.41, nhwc bf16 stock: 1.89, nhwc bf16 matmul: 2.65, nchw fp32 stock: 'slow: about 74.7 ms, far behind the best choice'}
    features.2.0.block.0.1: {nhwc fp32 stock: 4.34, nhwc fp32 numba fused: 4.66, nchw bf16 stock: 3.14, nhwc bf16 stock: 3.64, nhwc bf16 numba fused: 2.97, nchw fp32 stock: 'slow: about 40.2 ms, far behind the best choice'}
    features.2.0.block.1.0: {nhwc fp32 depthwise: 4.41, nhwc bf16 depthwise: 2.82, nchw fp32 stock: 'slow: about 76.6 ms, far behind the best choice', nhwc fp32 stock: 'slow: about 33.9 ms, far behind the best choice', nchw bf16 stock: 'slow: about 35.7 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 45.3 ms, far behind the best choice'}
    features.2.0.block.1.1: {nchw fp32 stock: 1.59, nhwc fp32 stock: 0.692, nhwc fp32 numba fused: 0.757, nchw bf16 stock: 0.592, nhwc bf16 stock: 0.71, nhwc bf16 numba fused: 0.698}
    features.2.0.block.2.fc1: {nchw fp32 stock: 0.19, nhwc fp32 stock: 0.164, nhwc fp32 matmul: 0.0837, nchw bf16 stock: 0.203, nhwc bf16 stock: 0.194, nhwc bf16 matmul: 0.167}
    features.2.0.block.2.fc2: {nchw fp32 stock: 0.201, nhwc fp32 stock: 0.159, nhwc fp32 matmul: 0.0935, nchw bf16 stock: 0.215, nhwc bf16 stock: 0.184, nhwc bf16 matmul: 0.185}
    features.2.0.block.3.0: {nchw fp32 stock: 1.84, nhwc fp32 stock: 0.973, nhwc fp32 matmul: 2.25, nchw bf16 stock: 1.6, nhwc bf16 stock: 0.599, nhwc bf16 matmul: 0.737}
    features.2.0.block.3.1: {nchw fp32 stock: 0.386, nhwc fp32 stock: 0.616, nhwc fp32 numba: 0.182, nchw bf16 stock: 0.172, nhwc bf16 stock: 0.632, nhwc bf16 numba: 0.155}
    features.2.1.block.0.0: {nchw fp32 stock: 3.44, nhwc fp32 stock: 2.46, nhwc fp32 matmul: 4.03, nchw bf16 stock: 2.85, nhwc bf16 stock: 0.936, nhwc bf16 matmul: 1.32}
    features.2.1.block.0.1: {nchw fp32 stock: 2.76, nhwc fp32 stock: 1.13, nhwc fp32 numba fused: 1.33, nchw bf16 stock: 1.09, nhwc bf16 stock: 1.14, nhwc bf16 numba fused: 1.12}
    features.2.1.block.1.0: {nchw fp32 stock: 4.17, nhwc fp32 stock: 1.81, nhwc fp32 depthwise: 2.59, nhwc bf16 stock: 0.884, nhwc bf16 depthwise: 2.16, nchw bf16 stock: 'slow: about 35.9 ms, far behind the best choice'}
    features.2.1.block.1.1: {nchw fp32 stock: 2.76, nhwc fp32 stock: 1.13, nhwc fp32 numba fused: 1.33, nchw bf16 stock: 1.09, nhwc bf16 stock: 1.14, nhwc bf16 numba fused: 1.12}
    features.2.1.block.2.fc1: {nchw fp32 stock: 0.186, nhwc fp32 stock: 0.183, nhwc fp32 matmul: 0.0914, nchw bf16 stock: 0.213, nhwc bf16 stock: 0.198, nhwc bf16 matmul: 0.166}
    features.2.1.block.2.fc2: {nchw fp32 stock: 0.188, nhwc fp32 stock: 0.16, nhwc fp32 matmul: 0.0897, nchw bf16 stock: 0.231, nhwc bf16 stock: 0.209, nhwc bf16 matmul: 0.168}
    features.2.1.block.3.0: {nchw fp32 stock: 2.74, nhwc fp32 stock: 1.65, nhwc fp32 matmul: 3.28, nchw bf16 stock: 2.13, nhwc bf16 stock: 1.02, nhwc bf16 matmul: 1.74}
    features.2.1.block.3.1: {nchw fp32 stock: 0.386, nhwc fp32 stock: 0.616, nhwc fp32 numba: 0.182, nchw bf16 stock: 0.172, nhwc bf16 stock: 0.632, nhwc bf16 numba: 0.155}
    features.3.0.block.0.0: {nchw fp32 stock: 3.44, nhwc fp32 stock: 2.46, nhwc fp32 matmul: 4.03, nchw bf16 stock: 2.85, nhwc bf16 stock: 0.936, nhwc bf16 matmul: 1.32}
    features.3.0.block.0.1: {nchw fp32 stock: 2.76, nhwc fp32 stock: 1.13, nhwc fp32 numba fused: 1.33, nchw bf16 stock: 1.09, nhwc bf16 stock: 1.14, nhwc bf16 numba fused: 1.12}
    features.3.0.block.1.0: {nchw fp32 stock: 8.63, nhwc fp32 stock: 4.12, nhwc fp32 depthwise: 2.16, nhwc bf16 depthwise: 1.76, nchw bf16 stock: 'slow: about 40.4 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 44 ms, far behind the best choice'}
    features.3.0.block.1.1: {nchw fp32 stock: 0.573, nhwc fp32 stock: 0.283, nhwc fp32 numba fused: 0.303, nchw bf16 stock: 0.25, nhwc bf16 stock: 0.312, nhwc bf16 numba fused: 0.311}
    features.3.0.block.2.fc1: {nchw fp32 stock: 0.186, nhwc fp32 stock: 0.183, nhwc fp32 matmul: 0.0914, nchw bf16 stock: 0.213, nhwc bf16 stock: 0.198, nhwc bf16 matmul: 0.166}
    features.3.0.block.2.fc2: {nchw fp32 stock: 0.188, nhwc fp32 stock: 0.16, nhwc fp32 matmul: 0.0897, nchw bf16 stock: 0.231, nhwc bf16 stock: 0.209, nhwc bf16 matmul: 0.168}
    features.3.0.block.3.0: {nchw fp32 stock: 0.847, nhwc fp32 stock: 0.597, nhwc fp32 matmul: 1.04, nchw bf16 stock: 0.818, nhwc bf16 stock: 0.437, nhwc bf16 matmul: 0.515}
    features.3.0.block.3.1: {nchw fp32 stock: 0.171, nhwc fp32 stock: 0.2, nhwc fp32 numba: 0.104, nchw bf16 stock: 0.0865, nhwc bf16 stock: 0.204, nhwc bf16 numba: 0.0931}
    features.3.1.block.0.0: {nchw fp32 stock: 1.27, nhwc fp32 stock: 0.814, nhwc fp32 matmul: 1.69, nchw bf16 stock: 1.17, nhwc bf16 stock: 0.577, nhwc bf16 matmul: 0.618}
    features.3.1.block.0.1: {nchw fp32 stock: 0.911, nhwc fp32 stock: 0.457, nhwc fp32 numba fused: 0.436, nchw bf16 stock: 0.389, nhwc bf16 stock: 0.713, nhwc bf16 numba fused: 0.445}
    features.3.1.block.1.0: {nchw fp32 stock: 7.67, nhwc fp32 stock: 3.6, nhwc fp32 depthwise: 2.05, nhwc bf16 stock: 7.54, nhwc bf16 depthwise: 1.63, nchw bf16 stock: 'slow: about 9.54 ms, far behind the best choice'}
    features.3.1.block.1.1: {nchw fp32 stock: 0.911, nhwc fp32 stock: 0.457, nhwc fp32 numba fused: 0.436, nchw bf16 stock: 0.389, nhwc bf16 stock: 0.713, nhwc bf16 numba fused: 0.445}
    features.3.1.block.2.fc1: {nchw fp32 stock: 0.205, nhwc fp32 stock: 0.21, nhwc fp32 matmul: 0.0875, nchw bf16 stock: 0.223, nhwc bf16 stock: 0.196, nhwc bf16 matmul: 0.17}
    features.3.1.block.2.fc2: {nchw fp32 stock: 0.19, nhwc fp32 stock: 0.203, nhwc fp32 matmul: 0.0875, nchw bf16 stock: 0.215, nhwc bf16 stock: 0.199, nhwc bf16 matmul: 0.169}
    features.3.1.block.3.0: {nchw fp32 stock: 1.29, nhwc fp32 stock: 0.902, nhwc fp32 matmul: 2.03, nchw bf16 stock: 1.26, nhwc bf16 stock: 0.669, nhwc bf16 matmul: 0.665}
    features.3.1.block.3.1: {nchw fp32 stock: 0.171, nhwc fp32 stock: 0.2, nhwc fp32 numba: 0.104, nchw bf16 stock: 0.0865, nhwc bf16 stock: 0.204, nhwc bf16 numba: 0.0931}
    features.4.0.block.0.0: {nchw fp32 stock: 1.27, nhwc fp32 stock: 0.814, nhwc fp32 matmul: 1.69, nchw bf16 stock: 1.17, nhwc bf16 stock: 0.577, nhwc bf16 matmul: 0.618}
    features.4.0.block.0.1: {nchw fp32 stock: 0.911, nhwc fp32 stock: 0.457, nhwc fp32 numba fused: 0.436, nchw bf16 stock: 0.389, nhwc bf16 stock: 0.713, nhwc bf16 numba fused: 0.445}
    features.4.0.block.1.0: {nchw fp32 stock: 0.654, nhwc fp32 stock: 0.465, nhwc fp32 depthwise: 0.467, nhwc bf16 depthwise: 0.549, nchw bf16 stock: 'slow: about 3.74 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 1 ms, far behind the best choice'}
    features.4.0.block.1.1: {nchw fp32 stock: 0.245, nhwc fp32 stock: 0.137, nhwc fp32 numba fused: 0.154, nchw bf16 stock: 0.145, nhwc bf16 stock: 0.144, nhwc bf16 numba fused: 0.162}
    features.4.0.block.2.fc1: {nchw fp32 stock: 0.205, nhwc fp32 stock: 0.21, nhwc fp32 matmul: 0.0875, nchw bf16 stock: 0.223, nhwc bf16 stock: 0.196, nhwc bf16 matmul: 0.17}
    features.4.0.block.2.fc2: {nchw fp32 stock: 0.19, nhwc fp32 stock: 0.203, nhwc fp32 matmul: 0.0875, nchw bf16 stock: 0.215, nhwc bf16 stock: 0.199, nhwc bf16 matmul: 0.169}
    features.4.0.block.3.0: {nchw fp32 stock: 0.727, nhwc fp32 stock: 0.509, nhwc fp32 matmul: 0.847, nchw bf16 stock: 0.594, nhwc bf16 stock: 0.482, nhwc bf16 matmul: 0.381}
    features.4.0.block.3.1: {nchw fp32 stock: 0.0962, nhwc fp32 stock: 0.0689, nhwc fp32 numba: 0.0782, nchw bf16 stock: 0.0703, nhwc bf16 stock: 0.0642, nhwc bf16 numba: 0.0718}
    features.4.1.block.0.0: {nchw fp32 stock: 1.06, nhwc fp32 stock: 1.08, nhwc fp32 matmul: 1.51, nchw bf16 stock: 0.992, nhwc bf16 stock: 0.841, nhwc bf16 matmul: 0.789}
    features.4.1.block.0.1: {nchw fp32 stock: 0.474, nhwc fp32 stock: 0.233, nhwc fp32 numba fused: 0.268, nchw bf16 stock: 0.248, nhwc bf16 stock: 0.424, nhwc bf16 numba fused: 0.26}
    features.4.1.block.1.0: {nchw fp32 stock: 0.57, nhwc fp32 stock: 0.407, nhwc fp32 depthwise: 0.696, nhwc bf16 depthwise: 0.541, nchw bf16 stock: 'slow: about 7.47 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 2 ms, far behind the best choice'}
    features.4.1.block.1.1: {nchw fp32 stock: 0.474, nhwc fp32 stock: 0.233, nhwc fp32 numba fused: 0.268, nchw bf16 stock: 0.248, nhwc bf16 stock: 0.424, nhwc bf16 numba fused: 0.26}
    features.4.1.block.2.fc1: {nchw fp32 stock: 0.22, nhwc fp32 stock: 0.187, nhwc fp32 matmul: 0.0964, nchw bf16 stock: 0.282, nhwc bf16 stock: 0.229, nhwc bf16 matmul: 0.191}
    features.4.1.block.2.fc2: {nchw fp32 stock: 0.213, nhwc fp32 stock: 0.211, nhwc fp32 matmul: 0.0958, nchw bf16 stock: 0.252, nhwc bf16 stock: 0.22, nhwc bf16 matmul: 0.183}
    features.4.1.block.3.0: {nchw fp32 stock: 1.04, nhwc fp32 stock: 0.896, nhwc fp32 matmul: 1.5, nchw bf16 stock: 0.995, nhwc bf16 stock: 0.701, nhwc bf16 matmul: 0.608}
    features.4.1.block.3.1: {nchw fp32 stock: 0.0962, nhwc fp32 stock: 0.0689, nhwc fp32 numba: 0.0782, nchw bf16 stock: 0.0703, nhwc bf16 stock: 0.0642, nhwc bf16 numba: 0.0718}
    features.4.2.block.0.0: {nchw fp32 stock: 1.06, nhwc fp32 stock: 1.08, nhwc fp32 matmul: 1.51, nchw bf16 stock: 0.992, nhwc bf16 stock: 0.841, nhwc bf16 matmul: 0.789}
    features.4.2.block.0.1: {nchw fp32 stock: 0.474, nhwc fp32 stock: 0.233, nhwc fp32 numba fused: 0.268, nchw bf16 stock: 0.248, nhwc bf16 stock: 0.424, nhwc bf16 numba fused: 0.26}
    features.4.2.block.1.0: {nchw fp32 stock: 0.57, nhwc fp32 stock: 0.407, nhwc fp32 depthwise: 0.696, nhwc bf16 depthwise: 0.541, nchw bf16 stock: 'slow: about 7.47 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 2 ms, far behind the best choice'}
    features.4.2.block.1.1: {nchw fp32 stock: 0.474, nhwc fp32 stock: 0.233, nhwc fp32 numba fused: 0.268, nchw bf16 stock: 0.248, nhwc bf16 stock: 0.424, nhwc bf16 numba fused: 0.26}
    features.4.2.block.2.fc1: {nchw fp32 stock: 0.22, nhwc fp32 stock: 0.187, nhwc fp32 matmul: 0.0964, nchw bf16 stock: 0.282, nhwc bf16 stock: 0.229, nhwc bf16 matmul: 0.191}
    features.4.2.block.2.fc2: {nchw fp32 stock: 0.213, nhwc fp32 stock: 0.211, nhwc fp32 matmul: 0.0958, nchw bf16 stock: 0.252, nhwc bf16 stock: 0.22, nhwc bf16 matmul: 0.183}
    features.4.2.block.3.0: {nchw fp32 stock: 1.04, nhwc fp32 stock: 0.896, nhwc fp32 matmul: 1.5, nchw bf16 stock: 0.995, nhwc bf16 stock: 0.701, nhwc bf16 matmul: 0.608}
    features.4.2.block.3.1: {nchw fp32 stock: 0.0962, nhwc fp32 stock: 0.0689, nhwc fp32 numba: 0.0782, nchw bf16 stock: 0.0703, nhwc bf16 stock: 0.0642, nhwc bf16 numba: 0.0718}
    features.5.0.block.0.0: {nchw fp32 stock: 1.06, nhwc fp32 stock: 1.08, nhwc fp32 matmul: 1.51, nchw bf16 stock: 0.992, nhwc bf16 stock: 0.841, nhwc bf16 matmul: 0.789}
    features.5.0.block.0.1: {nchw fp32 stock: 0.474, nhwc fp32 stock: 0.233, nhwc fp32 numba fused: 0.268, nchw bf16 stock: 0.248, nhwc bf16 stock: 0.424, nhwc bf16 numba fused: 0.26}
    features.5.0.block.1.0: {nchw fp32 stock: 4.2, nhwc fp32 stock: 1.88, nhwc fp32 depthwise: 0.998, nhwc bf16 depthwise: 0.966, nchw bf16 stock: 'slow: about 20.8 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 5.57 ms, far behind the best choice'}
    features.5.0.block.1.1: {nchw fp32 stock: 0.474, nhwc fp32 stock: 0.233, nhwc fp32 numba fused: 0.268, nchw bf16 stock: 0.248, nhwc bf16 stock: 0.424, nhwc bf16 numba fused: 0.26}
    features.5.0.block.2.fc1: {nchw fp32 stock: 0.22, nhwc fp32 stock: 0.187, nhwc fp32 matmul: 0.0964, nchw bf16 stock: 0.282, nhwc bf16 stock: 0.229, nhwc bf16 matmul: 0.191}
    features.5.0.block.2.fc2: {nchw fp32 stock: 0.213, nhwc fp32 stock: 0.211, nhwc fp32 matmul: 0.0958, nchw bf16 stock: 0.252, nhwc bf16 stock: 0.22, nhwc bf16 matmul: 0.183}
    features.5.0.block.3.0: {nchw fp32 stock: 1.27, nhwc fp32 stock: 1.1, nhwc fp32 matmul: 2.07, nchw bf16 stock: 1.08, nhwc bf16 stock: 0.806, nhwc bf16 matmul: 0.728}
    features.5.0.block.3.1: {nchw fp32 stock: 0.125, nhwc fp32 stock: 0.0802, nhwc fp32 numba: 0.102, nchw bf16 stock: 0.0753, nhwc bf16 stock: 0.0783, nhwc bf16 numba: 0.0829}
    features.5.1.block.0.0: {nchw fp32 stock: 2.03, nhwc fp32 stock: 2.07, nhwc fp32 matmul: 3.11, nchw bf16 stock: 1.67, nhwc bf16 stock: 1.14, nhwc bf16 matmul: 0.934}
    features.5.1.block.0.1: {nchw fp32 stock: 0.64, nhwc fp32 stock: 0.321, nhwc fp32 numba fused: 0.334, nchw bf16 stock: 0.343, nhwc bf16 stock: 0.432, nhwc bf16 numba fused: 0.342}
    features.5.1.block.1.0: {nhwc fp32 stock: 3.83, nhwc fp32 depthwise: 1.58, nhwc bf16 depthwise: 1.44, nchw fp32 stock: 'slow: about 7.94 ms, far behind the best choice', nchw bf16 stock: 'slow: about 8.99 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 7.79 ms, far behind the best choice'}
    features.5.1.block.1.1: {nchw fp32 stock: 0.64, nhwc fp32 stock: 0.321, nhwc fp32 numba fused: 0.334, nchw bf16 stock: 0.343, nhwc bf16 stock: 0.432, nhwc bf16 numba fused: 0.342}
    features.5.1.block.2.fc1: {nchw fp32 stock: 0.265, nhwc fp32 stock: 0.23, nhwc fp32 matmul: 0.106, nchw bf16 stock: 0.292, nhwc bf16 stock: 0.255, nhwc bf16 matmul: 0.207}
    features.5.1.block.2.fc2: {nchw fp32 stock: 0.242, nhwc fp32 stock: 0.212, nhwc fp32 matmul: 0.106, nchw bf16 stock: 0.254, nhwc bf16 stock: 0.237, nhwc bf16 matmul: 0.184}
    features.5.1.block.3.0: {nchw fp32 stock: 2.64, nhwc fp32 stock: 2.11, nhwc fp32 matmul: 3.27, nchw bf16 stock: 1.55, nhwc bf16 stock: 1.14, nhwc bf16 matmul: 1.08}
    features.5.1.block.3.1: {nchw fp32 stock: 0.125, nhwc fp32 stock: 0.0802, nhwc fp32 numba: 0.102, nchw bf16 stock: 0.0753, nhwc bf16 stock: 0.0783, nhwc bf16 numba: 0.0829}
    features.5.2.block.0.0: {nchw fp32 stock: 2.03, nhwc fp32 stock: 2.07, nhwc fp32 matmul: 3.11, nchw bf16 stock: 1.67, nhwc bf16 stock: 1.14, nhwc bf16 matmul: 0.934}
    features.5.2.block.0.1: {nchw fp32 stock: 0.64, nhwc fp32 stock: 0.321, nhwc fp32 numba fused: 0.334, nchw bf16 stock: 0.343, nhwc bf16 stock: 0.432, nhwc bf16 numba fused: 0.342}
    features.5.2.block.1.0: {nhwc fp32 stock: 3.83, nhwc fp32 depthwise: 1.58, nhwc bf16 depthwise: 1.44, nchw fp32 stock: 'slow: about 7.94 ms, far behind the best choice', nchw bf16 stock: 'slow: about 8.99 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 7.79 ms, far behind the best choice'}
    features.5.2.block.1.1: {nchw fp32 stock: 0.64, nhwc fp32 stock: 0.321, nhwc fp32 numba fused: 0.334, nchw bf16 stock: 0.343, nhwc bf16 stock: 0.432, nhwc bf16 numba fused: 0.342}
    features.5.2.block.2.fc1: {nchw fp32 stock: 0.265, nhwc fp32 stock: 0.23, nhwc fp32 matmul: 0.106, nchw bf16 stock: 0.292, nhwc bf16 stock: 0.255, nhwc bf16 matmul: 0.207}
    features.5.2.block.2.fc2: {nchw fp32 stock: 0.242, nhwc fp32 stock: 0.212, nhwc fp32 matmul: 0.106, nchw bf16 stock: 0.254, nhwc bf16 stock: 0.237, nhwc bf16 matmul: 0.184}
    features.5.2.block.3.0: {nchw fp32 stock: 2.64, nhwc fp32 stock: 2.11, nhwc fp32 matmul: 3.27, nchw bf16 stock: 1.55, nhwc bf16 stock: 1.14, nhwc bf16 matmul: 1.08}
    features.5.2.block.3.1: {nchw fp32 stock: 0.125, nhwc fp32 stock: 0.0802, nhwc fp32 numba: 0.102, nchw bf16 stock: 0.0753, nhwc bf16 stock: 0.0783, nhwc bf16 numba: 0.0829}
    features.6.0.block.0.0: {nchw fp32 stock: 2.03, nhwc fp32 stock: 2.07, nhwc fp32 matmul: 3.11, nchw bf16 stock: 1.67, nhwc bf16 stock: 1.14, nhwc bf16 matmul: 0.934}
    features.6.0.block.0.1: {nchw fp32 stock: 0.64, nhwc fp32 stock: 0.321, nhwc fp32 numba fused: 0.334, nchw bf16 stock: 0.343, nhwc bf16 stock: 0.432, nhwc bf16 numba fused: 0.342}
    features.6.0.block.1.0: {nhwc fp32 stock: 1.45, nhwc fp32 depthwise: 0.644, nhwc bf16 depthwise: 0.614, nchw fp32 stock: 'slow: about 3.38 ms, far behind the best choice', nchw bf16 stock: 'slow: about 7.26 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 1.95 ms, far behind the best choice'}
    features.6.0.block.1.1: {nchw fp32 stock: 0.228, nhwc fp32 stock: 0.113, nhwc fp32 numba fused: 0.136, nchw bf16 stock: 0.149, nhwc bf16 stock: 0.135, nhwc bf16 numba fused: 0.131}
    features.6.0.block.2.fc1: {nchw fp32 stock: 0.265, nhwc fp32 stock: 0.23, nhwc fp32 matmul: 0.106, nchw bf16 stock: 0.292, nhwc bf16 stock: 0.255, nhwc bf16 matmul: 0.207}
    features.6.0.block.2.fc2: {nchw fp32 stock: 0.242, nhwc fp32 stock: 0.212, nhwc fp32 matmul: 0.106, nchw bf16 stock: 0.254, nhwc bf16 stock: 0.237, nhwc bf16 matmul: 0.184}
    features.6.0.block.3.0: {nchw fp32 stock: 0.928, nhwc fp32 stock: 0.87, nhwc fp32 matmul: 1.32, nchw bf16 stock: 0.928, nhwc bf16 stock: 0.884, nhwc bf16 matmul: 0.584}
    features.6.0.block.3.1: {nchw fp32 stock: 0.0793, nhwc fp32 stock: 0.0482, nhwc fp32 numba: 0.0727, nchw bf16 stock: 0.0592, nhwc bf16 stock: 0.0596, nhwc bf16 numba: 0.069}
    features.6.1.block.0.0: {nchw fp32 stock: 1.38, nhwc fp32 stock: 1.31, nhwc fp32 matmul: 2.16, nchw bf16 stock: 1.09, nhwc bf16 stock: 1.13, nhwc bf16 matmul: 0.756}
    features.6.1.block.0.1: {nchw fp32 stock: 0.329, nhwc fp32 stock: 0.184, nhwc fp32 numba fused: 0.197, nchw bf16 stock: 0.249, nhwc bf16 stock: 0.178, nhwc bf16 numba fused: 0.188}
    features.6.1.block.1.0: {nhwc fp32 stock: 2.99, nhwc fp32 depthwise: 0.792, nhwc bf16 depthwise: 0.804, nchw fp32 stock: 'slow: about 4.81 ms, far behind the best choice', nchw bf16 stock: 'slow: about 12.5 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 3.34 ms, far behind the best choice'}
    features.6.1.block.1.1: {nchw fp32 stock: 0.329, nhwc fp32 stock: 0.184, nhwc fp32 numba fused: 0.197, nchw bf16 stock: 0.249, nhwc bf16 stock: 0.178, nhwc bf16 numba fused: 0.188}
    features.6.1.block.2.fc1: {nchw fp32 stock: 0.267, nhwc fp32 stock: 0.261, nhwc fp32 matmul: 0.185, nchw bf16 stock: 0.34, nhwc bf16 stock: 0.327, nhwc bf16 matmul: 0.21}
    features.6.1.block.2.fc2: {nchw fp32 stock: 0.259, nhwc fp32 stock: 0.283, nhwc fp32 matmul: 0.134, nchw bf16 stock: 0.315, nhwc bf16 stock: 0.358, nhwc bf16 matmul: 0.205}
    features.6.1.block.3.0: {nchw fp32 stock: 1.46, nhwc fp32 stock: 1.32, nhwc fp32 matmul: 2.3, nchw bf16 stock: 1.37, nhwc bf16 stock: 1.1, nhwc bf16 matmul: 0.695}
    features.6.1.block.3.1: {nchw fp32 stock: 0.0793, nhwc fp32 stock: 0.0482, nhwc fp32 numba: 0.0727, nchw bf16 stock: 0.0592, nhwc bf16 stock: 0.0596, nhwc bf16 numba: 0.069}
    features.6.2.block.0.0: {nchw fp32 stock: 1.38, nhwc fp32 stock: 1.31, nhwc fp32 matmul: 2.16, nchw bf16 stock: 1.09, nhwc bf16 stock: 1.13, nhwc bf16 matmul: 0.756}
    features.6.2.block.0.1: {nchw fp32 stock: 0.329, nhwc fp32 stock: 0.184, nhwc fp32 numba fused: 0.197, nchw bf16 stock: 0.249, nhwc bf16 stock: 0.178, nhwc bf16 numba fused: 0.188}
    features.6.2.block.1.0: {nhwc fp32 stock: 2.99, nhwc fp32 depthwise: 0.792, nhwc bf16 depthwise: 0.804, nchw fp32 stock: 'slow: about 4.81 ms, far behind the best choice', nchw bf16 stock: 'slow: about 12.5 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 3.34 ms, far behind the best choice'}
    features.6.2.block.1.1: {nchw fp32 stock: 0.329, nhwc fp32 stock: 0.184, nhwc fp32 numba fused: 0.197, nchw bf16 stock: 0.249, nhwc bf16 stock: 0.178, nhwc bf16 numba fused: 0.188}
    features.6.2.block.2.fc1: {nchw fp32 stock: 0.267, nhwc fp32 stock: 0.261, nhwc fp32 matmul: 0.185, nchw bf16 stock: 0.34, nhwc bf16 stock: 0.327, nhwc bf16 matmul: 0.21}
    features.6.2.block.2.fc2: {nchw fp32 stock: 0.259, nhwc fp32 stock: 0.283, nhwc fp32 matmul: 0.134, nchw bf16 stock: 0.315, nhwc bf16 stock: 0.358, nhwc bf16 matmul: 0.205}
    features.6.2.block.3.0: {nchw fp32 stock: 1.46, nhwc fp32 stock: 1.32, nhwc fp32 matmul: 2.3, nchw bf16 stock: 1.37, nhwc bf16 stock: 1.1, nhwc bf16 matmul: 0.695}
    features.6.2.block.3.1: {nchw fp32 stock: 0.0793, nhwc fp32 stock: 0.0482, nhwc fp32 numba: 0.0727, nchw bf16 stock: 0.0592, nhwc bf16 stock: 0.0596, nhwc bf16 numba: 0.069}
    features.6.3.block.0.0: {nchw fp32 stock: 1.38, nhwc fp32 stock: 1.31, nhwc fp32 matmul: 2.16, nchw bf16 stock: 1.09, nhwc bf16 stock: 1.13, nhwc bf16 matmul: 0.756}
    features.6.3.block.0.1: {nchw fp32 stock: 0.329, nhwc fp32 stock: 0.184, nhwc fp32 numba fused: 0.197, nchw bf16 stock: 0.249, nhwc bf16 stock: 0.178, nhwc bf16 numba fused: 0.188}
    features.6.3.block.1.0: {nhwc fp32 stock: 2.99, nhwc fp32 depthwise: 0.792, nhwc bf16 depthwise: 0.804, nchw fp32 stock: 'slow: about 4.81 ms, far behind the best choice', nchw bf16 stock: 'slow: about 12.5 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 3.34 ms, far behind the best choice'}
    features.6.3.block.1.1: {nchw fp32 stock: 0.329, nhwc fp32 stock: 0.184, nhwc fp32 numba fused: 0.197, nchw bf16 stock: 0.249, nhwc bf16 stock: 0.178, nhwc bf16 numba fused: 0.188}
    features.6.3.block.2.fc1: {nchw fp32 stock: 0.267, nhwc fp32 stock: 0.261, nhwc fp32 matmul: 0.185, nchw bf16 stock: 0.34, nhwc bf16 stock: 0.327, nhwc bf16 matmul: 0.21}
    features.6.3.block.2.fc2: {nchw fp32 stock: 0.259, nhwc fp32 stock: 0.283, nhwc fp32 matmul: 0.134, nchw bf16 stock: 0.315, nhwc bf16 stock: 0.358, nhwc bf16 matmul: 0.205}
    features.6.3.block.3.0: {nchw fp32 stock: 1.46, nhwc fp32 stock: 1.32, nhwc fp32 matmul: 2.3, nchw bf16 stock: 1.37, nhwc bf16 stock: 1.1, nhwc bf16 matmul: 0.695}
    features.6.3.block.3.1: {nchw fp32 stock: 0.0793, nhwc fp32 stock: 0.0482, nhwc fp32 numba: 0.0727, nchw bf16 stock: 0.0592, nhwc bf16 stock: 0.0596, nhwc bf16 numba: 0.069}
    features.7.0.block.0.0: {nchw fp32 stock: 1.38, nhwc fp32 stock: 1.31, nhwc fp32 matmul: 2.16, nchw bf16 stock: 1.09, nhwc bf16 stock: 1.13, nhwc bf16 matmul: 0.756}
    features.7.0.block.0.1: {nchw fp32 stock: 0.329, nhwc fp32 stock: 0.184, nhwc fp32 numba fused: 0.197, nchw bf16 stock: 0.249, nhwc bf16 stock: 0.178, nhwc bf16 numba fused: 0.188}
    features.7.0.block.1.0: {nchw fp32 stock: 0.431, nhwc fp32 stock: 0.316, nhwc fp32 depthwise: 0.47, nhwc bf16 depthwise: 0.525, nchw bf16 stock: 'slow: about 4.48 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 1.2 ms, far behind the best choice'}
    features.7.0.block.1.1: {nchw fp32 stock: 0.329, nhwc fp32 stock: 0.184, nhwc fp32 numba fused: 0.197, nchw bf16 stock: 0.249, nhwc bf16 stock: 0.178, nhwc bf16 numba fused: 0.188}
    features.7.0.block.2.fc1: {nchw fp32 stock: 0.267, nhwc fp32 stock: 0.261, nhwc fp32 matmul: 0.185, nchw bf16 stock: 0.34, nhwc bf16 stock: 0.327, nhwc bf16 matmul: 0.21}
    features.7.0.block.2.fc2: {nchw fp32 stock: 0.259, nhwc fp32 stock: 0.283, nhwc fp32 matmul: 0.134, nchw bf16 stock: 0.315, nhwc bf16 stock: 0.358, nhwc bf16 matmul: 0.205}
    features.7.0.block.3.0: {nchw fp32 stock: 2.24, nhwc fp32 stock: 2.54, nhwc fp32 matmul: 3.75, nchw bf16 stock: 2.17, nhwc bf16 stock: 2.09, nhwc bf16 matmul: 1.32}
    features.7.0.block.3.1: {nchw fp32 stock: 0.111, nhwc fp32 stock: 0.0659, nhwc fp32 numba: 0.0845, nchw bf16 stock: 0.085, nhwc bf16 stock: 0.0725, nhwc bf16 numba: 0.0759}
    features.8.0: {nchw fp32 stock: 2.39, nhwc fp32 stock: 2.49, nhwc fp32 matmul: 4.33, nchw bf16 stock: 1.73, nhwc bf16 stock: 1.87, nhwc bf16 matmul: 1.22}
    features.8.1: {nchw fp32 stock: 0.361, nhwc fp32 stock: 0.186, nhwc fp32 numba fused: 0.244, nchw bf16 stock: 0.277, nhwc bf16 stock: 0.249, nhwc bf16 numba fused: 0.205}

# What was seen of the model. Not for editing.
trace:
  layers:
    features.0.0: {site: features.0.1, kind: conv, signature: '3 to 32, 3x3', shapes: [16x3x128x128], training: true, autocast: bf16, takes: nchw fp32, runs: nchw bf16, gives: nchw bf16, reads: 0, writes: 1}
    features.0.1: {site: features.0.1, kind: batch, signature: 32 channels, shapes: [16x32x64x64], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 1, writes: 2, conv: features.0.0, activation: silu}
    features.1.0.block.0.0: {site: features.1.0.block.0.1, kind: conv, signature: '32 to 32 in 32 groups, 3x3', shapes: [16x32x64x64], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 2, writes: 3}
    features.1.0.block.0.1: {site: features.1.0.block.0.1, kind: batch, signature: 32 channels, shapes: [16x32x64x64], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 3, writes: 4, conv: features.1.0.block.0.0, activation: silu}
    features.1.0.block.1.fc1: {site: features.1.0.block.1.fc1, kind: conv, signature: '32 to 8, 1x1', shapes: [16x32x1x1], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 4, writes: 5}
    features.1.0.block.1.fc2: {site: features.1.0.block.1.fc2, kind: conv, signature: '8 to 32, 1x1', shapes: [16x8x1x1], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 5, writes: 4}
    features.1.0.block.2.0: {site: features.1.0.block.2.1, kind: conv, signature: '32 to 16, 1x1', shapes: [16x32x64x64], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 4, writes: 6}
    features.1.0.block.2.1: {site: features.1.0.block.2.1, kind: batch, signature: 16 channels, shapes: [16x16x64x64], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 6, writes: 7, conv: features.1.0.block.2.0}
    features.2.0.block.0.0: {site: features.2.0.block.0.1, kind: conv, signature: '16 to 96, 1x1', shapes: [16x16x64x64], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 7, writes: 8}
    features.2.0.block.0.1: {site: features.2.0.block.0.1, kind: batch, signature: 96 channels, shapes: [16x96x64x64], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 8, writes: 9, conv: features.2.0.block.0.0, activation: silu}
    features.2.0.block.1.0: {site: features.2.0.block.1.1, kind: conv, signature: '96 to 96 in 96 groups, 3x3', shapes: [16x96x64x64], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 9, writes: 10}
    features.2.0.block.1.1: {site: features.2.0.block.1.1, kind: batch, signature: 96 channels, shapes: [16x96x32x32], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 10, writes: 11, conv: features.2.0.block.1.0, activation: silu}
    features.2.0.block.2.fc1: {site: features.2.0.block.2.fc1, kind: conv, signature: '96 to 4, 1x1', shapes: [16x96x1x1], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 11, writes: 12}
    features.2.0.block.2.fc2: {site: features.2.0.block.2.fc2, kind: conv, signature: '4 to 96, 1x1', shapes: [16x4x1x1], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 12, writes: 11}
    features.2.0.block.3.0: {site: features.2.0.block.3.1, kind: conv, signature: '96 to 24, 1x1', shapes: [16x96x32x32], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 11, writes: 13}
    features.2.0.block.3.1: {site: features.2.0.block.3.1, kind: batch, signature: 24 channels, shapes: [16x24x32x32], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 13, writes: 14, conv: features.2.0.block.3.0}
    features.2.1.block.0.0: {site: features.2.1.block.0.1, kind: conv, signature: '24 to 144, 1x1', shapes: [16x24x32x32], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 14, writes: 15}
    features.2.1.block.0.1: {site: features.2.1.block.0.1, kind: batch, signature: 144 channels, shapes: [16x144x32x32], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 15, writes: 16, conv: features.2.1.block.0.0, activation: silu}
    features.2.1.block.1.0: {site: features.2.1.block.1.1, kind: conv, signature: '144 to 144 in 144 groups, 3x3', shapes: [16x144x32x32], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 16, writes: 17}
    features.2.1.block.1.1: {site: features.2.1.block.1.1, kind: batch, signature: 144 channels, shapes: [16x144x32x32], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 17, writes: 18, conv: features.2.1.block.1.0, activation: silu}
    features.2.1.block.2.fc1: {site: features.2.1.block.2.fc1, kind: conv, signature: '144 to 6, 1x1', shapes: [16x144x1x1], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 18, writes: 19}
    features.2.1.block.2.fc2: {site: features.2.1.block.2.fc2, kind: conv, signature: '6 to 144, 1x1', shapes: [16x6x1x1], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 19, writes: 18}
    features.2.1.block.3.0: {site: features.2.1.block.3.1, kind: conv, signature: '144 to 24, 1x1', shapes: [16x144x32x32], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 18, writes: 20}
    features.2.1.block.3.1: {site: features.2.1.block.3.1, kind: batch, signature: 24 channels, shapes: [16x24x32x32], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 20, writes: 14, conv: features.2.1.block.3.0}
    features.3.0.block.0.0: {site: features.3.0.block.0.1, kind: conv, signature: '24 to 144, 1x1', shapes: [16x24x32x32], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 14, writes: 21}
    features.3.0.block.0.1: {site: features.3.0.block.0.1, kind: batch, signature: 144 channels, shapes: [16x144x32x32], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 21, writes: 22, conv: features.3.0.block.0.0, activation: silu}
    features.3.0.block.1.0: {site: features.3.0.block.1.1, kind: conv, signature: '144 to 144 in 144 groups, 5x5', shapes: [16x144x32x32], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 22, writes: 23}
    features.3.0.block.1.1: {site: features.3.0.block.1.1, kind: batch, signature: 144 channels, shapes: [16x144x16x16], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 23, writes: 24, conv: features.3.0.block.1.0, activation: silu}
    features.3.0.block.2.fc1: {site: features.3.0.block.2.fc1, kind: conv, signature: '144 to 6, 1x1', shapes: [16x144x1x1], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 24, writes: 25}
    features.3.0.block.2.fc2: {site: features.3.0.block.2.fc2, kind: conv, signature: '6 to 144, 1x1', shapes: [16x6x1x1], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 25, writes: 24}
    features.3.0.block.3.0: {site: features.3.0.block.3.1, kind: conv, signature: '144 to 40, 1x1', shapes: [16x144x16x16], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 24, writes: 26}
    features.3.0.block.3.1: {site: features.3.0.block.3.1, kind: batch, signature: 40 channels, shapes: [16x40x16x16], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 26, writes: 27, conv: features.3.0.block.3.0}
    features.3.1.block.0.0: {site: features.3.1.block.0.1, kind: conv, signature: '40 to 240, 1x1', shapes: [16x40x16x16], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 27, writes: 28}
    features.3.1.block.0.1: {site: features.3.1.block.0.1, kind: batch, signature: 240 channels, shapes: [16x240x16x16], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 28, writes: 29, conv: features.3.1.block.0.0, activation: silu}
    features.3.1.block.1.0: {site: features.3.1.block.1.1, kind: conv, signature: '240 to 240 in 240 groups, 5x5', shapes: [16x240x16x16], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 29, writes: 30}
    features.3.1.block.1.1: {site: features.3.1.block.1.1, kind: batch, signature: 240 channels, shapes: [16x240x16x16], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 30, writes: 31, conv: features.3.1.block.1.0, activation: silu}
    features.3.1.block.2.fc1: {site: features.3.1.block.2.fc1, kind: conv, signature: '240 to 10, 1x1', shapes: [16x240x1x1], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 31, writes: 32}
    features.3.1.block.2.fc2: {site: features.3.1.block.2.fc2, kind: conv, signature: '10 to 240, 1x1', shapes: [16x10x1x1], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 32, writes: 31}
    features.3.1.block.3.0: {site: features.3.1.block.3.1, kind: conv, signature: '240 to 40, 1x1', shapes: [16x240x16x16], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 31, writes: 33}
    features.3.1.block.3.1: {site: features.3.1.block.3.1, kind: batch, signature: 40 channels, shapes: [16x40x16x16], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 33, writes: 27, conv: features.3.1.block.3.0}
    features.4.0.block.0.0: {site: features.4.0.block.0.1, kind: conv, signature: '40 to 240, 1x1', shapes: [16x40x16x16], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 27, writes: 34}
    features.4.0.block.0.1: {site: features.4.0.block.0.1, kind: batch, signature: 240 channels, shapes: [16x240x16x16], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 34, writes: 35, conv: features.4.0.block.0.0, activation: silu}
    features.4.0.block.1.0: {site: features.4.0.block.1.1, kind: conv, signature: '240 to 240 in 240 groups, 3x3', shapes: [16x240x16x16], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 35, writes: 36}
    features.4.0.block.1.1: {site: features.4.0.block.1.1, kind: batch, signature: 240 channels, shapes: [16x240x8x8], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 36, writes: 37, conv: features.4.0.block.1.0, activation: silu}
    features.4.0.block.2.fc1: {site: features.4.0.block.2.fc1, kind: conv, signature: '240 to 10, 1x1', shapes: [16x240x1x1], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 37, writes: 38}
    features.4.0.block.2.fc2: {site: features.4.0.block.2.fc2, kind: conv, signature: '10 to 240, 1x1', shapes: [16x10x1x1], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 38, writes: 37}
    features.4.0.block.3.0: {site: features.4.0.block.3.1, kind: conv, signature: '240 to 80, 1x1', shapes: [16x240x8x8], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 37, writes: 39}
    features.4.0.block.3.1: {site: features.4.0.block.3.1, kind: batch, signature: 80 channels, shapes: [16x80x8x8], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 39, writes: 40, conv: features.4.0.block.3.0}
    features.4.1.block.0.0: {site: features.4.1.block.0.1, kind: conv, signature: '80 to 480, 1x1', shapes: [16x80x8x8], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 40, writes: 41}
    features.4.1.block.0.1: {site: features.4.1.block.0.1, kind: batch, signature: 480 channels, shapes: [16x480x8x8], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 41, writes: 42, conv: features.4.1.block.0.0, activation: silu}
    features.4.1.block.1.0: {site: features.4.1.block.1.1, kind: conv, signature: '480 to 480 in 480 groups, 3x3', shapes: [16x480x8x8], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 42, writes: 43}
    features.4.1.block.1.1: {site: features.4.1.block.1.1, kind: batch, signature: 480 channels, shapes: [16x480x8x8], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 43, writes: 44, conv: features.4.1.block.1.0, activation: silu}
    features.4.1.block.2.fc1: {site: features.4.1.block.2.fc1, kind: conv, signature: '480 to 20, 1x1', shapes: [16x480x1x1], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 44, writes: 45}
    features.4.1.block.2.fc2: {site: features.4.1.block.2.fc2, kind: conv, signature: '20 to 480, 1x1', shapes: [16x20x1x1], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 45, writes: 44}
    features.4.1.block.3.0: {site: features.4.1.block.3.1, kind: conv, signature: '480 to 80, 1x1', shapes: [16x480x8x8], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 44, writes: 46}
    features.4.1.block.3.1: {site: features.4.1.block.3.1, kind: batch, signature: 80 channels, shapes: [16x80x8x8], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 46, writes: 40, conv: features.4.1.block.3.0}
    features.4.2.block.0.0: {site: features.4.2.block.0.1, kind: conv, signature: '80 to 480, 1x1', shapes: [16x80x8x8], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 40, writes: 47}
    features.4.2.block.0.1: {site: features.4.2.block.0.1, kind: batch, signature: 480 channels, shapes: [16x480x8x8], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 47, writes: 48, conv: features.4.2.block.0.0, activation: silu}
    features.4.2.block.1.0: {site: features.4.2.block.1.1, kind: conv, signature: '480 to 480 in 480 groups, 3x3', shapes: [16x480x8x8], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 48, writes: 49}
    features.4.2.block.1.1: {site: features.4.2.block.1.1, kind: batch, signature: 480 channels, shapes: [16x480x8x8], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 49, writes: 50, conv: features.4.2.block.1.0, activation: silu}
    features.4.2.block.2.fc1: {site: features.4.2.block.2.fc1, kind: conv, signature: '480 to 20, 1x1', shapes: [16x480x1x1], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 50, writes: 51}
    features.4.2.block.2.fc2: {site: features.4.2.block.2.fc2, kind: conv, signature: '20 to 480, 1x1', shapes: [16x20x1x1], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 51, writes: 50}
    features.4.2.block.3.0: {site: features.4.2.block.3.1, kind: conv, signature: '480 to 80, 1x1', shapes: [16x480x8x8], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 50, writes: 52}
    features.4.2.block.3.1: {site: features.4.2.block.3.1, kind: batch, signature: 80 channels, shapes: [16x80x8x8], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 52, writes: 40, conv: features.4.2.block.3.0}
    features.5.0.block.0.0: {site: features.5.0.block.0.1, kind: conv, signature: '80 to 480, 1x1', shapes: [16x80x8x8], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 40, writes: 53}
    features.5.0.block.0.1: {site: features.5.0.block.0.1, kind: batch, signature: 480 channels, shapes: [16x480x8x8], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 53, writes: 54, conv: features.5.0.block.0.0, activation: silu}
    features.5.0.block.1.0: {site: features.5.0.block.1.1, kind: conv, signature: '480 to 480 in 480 groups, 5x5', shapes: [16x480x8x8], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 54, writes: 55}
    features.5.0.block.1.1: {site: features.5.0.block.1.1, kind: batch, signature: 480 channels, shapes: [16x480x8x8], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 55, writes: 56, conv: features.5.0.block.1.0, activation: silu}
    features.5.0.block.2.fc1: {site: features.5.0.block.2.fc1, kind: conv, signature: '480 to 20, 1x1', shapes: [16x480x1x1], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 56, writes: 57}
    features.5.0.block.2.fc2: {site: features.5.0.block.2.fc2, kind: conv, signature: '20 to 480, 1x1', shapes: [16x20x1x1], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 57, writes: 56}
    features.5.0.block.3.0: {site: features.5.0.block.3.1, kind: conv, signature: '480 to 112, 1x1', shapes: [16x480x8x8], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 56, writes: 58}
    features.5.0.block.3.1: {site: features.5.0.block.3.1, kind: batch, signature: 112 channels, shapes: [16x112x8x8], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 58, writes: 59, conv: features.5.0.block.3.0}
    features.5.1.block.0.0: {site: features.5.1.block.0.1, kind: conv, signature: '112 to 672, 1x1', shapes: [16x112x8x8], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 59, writes: 60}
    features.5.1.block.0.1: {site: features.5.1.block.0.1, kind: batch, signature: 672 channels, shapes: [16x672x8x8], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 60, writes: 61, conv: features.5.1.block.0.0, activation: silu}
    features.5.1.block.1.0: {site: features.5.1.block.1.1, kind: conv, signature: '672 to 672 in 672 groups, 5x5', shapes: [16x672x8x8], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 61, writes: 62}
    features.5.1.block.1.1: {site: features.5.1.block.1.1, kind: batch, signature: 672 channels, shapes: [16x672x8x8], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 62, writes: 63, conv: features.5.1.block.1.0, activation: silu}
    features.5.1.block.2.fc1: {site: features.5.1.block.2.fc1, kind: conv, signature: '672 to 28, 1x1', shapes: [16x672x1x1], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 63, writes: 64}
    features.5.1.block.2.fc2: {site: features.5.1.block.2.fc2, kind: conv, signature: '28 to 672, 1x1', shapes: [16x28x1x1], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 64, writes: 63}
    features.5.1.block.3.0: {site: features.5.1.block.3.1, kind: conv, signature: '672 to 112, 1x1', shapes: [16x672x8x8], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 63, writes: 65}
    features.5.1.block.3.1: {site: features.5.1.block.3.1, kind: batch, signature: 112 channels, shapes: [16x112x8x8], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 65, writes: 59, conv: features.5.1.block.3.0}
    features.5.2.block.0.0: {site: features.5.2.block.0.1, kind: conv, signature: '112 to 672, 1x1', shapes: [16x112x8x8], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 59, writes: 66}
    features.5.2.block.0.1: {site: features.5.2.block.0.1, kind: batch, signature: 672 channels, shapes: [16x672x8x8], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 66, writes: 67, conv: features.5.2.block.0.0, activation: silu}
    features.5.2.block.1.0: {site: features.5.2.block.1.1, kind: conv, signature: '672 to 672 in 672 groups, 5x5', shapes: [16x672x8x8], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 67, writes: 68}
    features.5.2.block.1.1: {site: features.5.2.block.1.1, kind: batch, signature: 672 channels, shapes: [16x672x8x8], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 68, writes: 69, conv: features.5.2.block.1.0, activation: silu}
    features.5.2.block.2.fc1: {site: features.5.2.block.2.fc1, kind: conv, signature: '672 to 28, 1x1', shapes: [16x672x1x1], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 69, writes: 70}
    features.5.2.block.2.fc2: {site: features.5.2.block.2.fc2, kind: conv, signature: '28 to 672, 1x1', shapes: [16x28x1x1], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 70, writes: 69}
    features.5.2.block.3.0: {site: features.5.2.block.3.1, kind: conv, signature: '672 to 112, 1x1', shapes: [16x672x8x8], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 69, writes: 71}
    features.5.2.block.3.1: {site: features.5.2.block.3.1, kind: batch, signature: 112 channels, shapes: [16x112x8x8], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 71, writes: 59, conv: features.5.2.block.3.0}
    features.6.0.block.0.0: {site: features.6.0.block.0.1, kind: conv, signature: '112 to 672, 1x1', shapes: [16x112x8x8], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 59, writes: 72}
    features.6.0.block.0.1: {site: features.6.0.block.0.1, kind: batch, signature: 672 channels, shapes: [16x672x8x8], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 72, writes: 73, conv: features.6.0.block.0.0, activation: silu}
    features.6.0.block.1.0: {site: features.6.0.block.1.1, kind: conv, signature: '672 to 672 in 672 groups, 5x5', shapes: [16x672x8x8], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 73, writes: 74}
    features.6.0.block.1.1: {site: features.6.0.block.1.1, kind: batch, signature: 672 channels, shapes: [16x672x4x4], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 74, writes: 75, conv: features.6.0.block.1.0, activation: silu}
    features.6.0.block.2.fc1: {site: features.6.0.block.2.fc1, kind: conv, signature: '672 to 28, 1x1', shapes: [16x672x1x1], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 75, writes: 76}
    features.6.0.block.2.fc2: {site: features.6.0.block.2.fc2, kind: conv, signature: '28 to 672, 1x1', shapes: [16x28x1x1], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 76, writes: 75}
    features.6.0.block.3.0: {site: features.6.0.block.3.1, kind: conv, signature: '672 to 192, 1x1', shapes: [16x672x4x4], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 75, writes: 77}
    features.6.0.block.3.1: {site: features.6.0.block.3.1, kind: batch, signature: 192 channels, shapes: [16x192x4x4], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 77, writes: 78, conv: features.6.0.block.3.0}
    features.6.1.block.0.0: {site: features.6.1.block.0.1, kind: conv, signature: '192 to 1152, 1x1', shapes: [16x192x4x4], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 78, writes: 79}
    features.6.1.block.0.1: {site: features.6.1.block.0.1, kind: batch, signature: 1152 channels, shapes: [16x1152x4x4], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 79, writes: 80, conv: features.6.1.block.0.0, activation: silu}
    features.6.1.block.1.0: {site: features.6.1.block.1.1, kind: conv, signature: '1152 to 1152 in 1152 groups, 5x5', shapes: [16x1152x4x4], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 80, writes: 81}
    features.6.1.block.1.1: {site: features.6.1.block.1.1, kind: batch, signature: 1152 channels, shapes: [16x1152x4x4], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 81, writes: 82, conv: features.6.1.block.1.0, activation: silu}
    features.6.1.block.2.fc1: {site: features.6.1.block.2.fc1, kind: conv, signature: '1152 to 48, 1x1', shapes: [16x1152x1x1], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 82, writes: 83}
    features.6.1.block.2.fc2: {site: features.6.1.block.2.fc2, kind: conv, signature: '48 to 1152, 1x1', shapes: [16x48x1x1], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 83, writes: 82}
    features.6.1.block.3.0: {site: features.6.1.block.3.1, kind: conv, signature: '1152 to 192, 1x1', shapes: [16x1152x4x4], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 82, writes: 84}
    features.6.1.block.3.1: {site: features.6.1.block.3.1, kind: batch, signature: 192 channels, shapes: [16x192x4x4], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 84, writes: 78, conv: features.6.1.block.3.0}
    features.6.2.block.0.0: {site: features.6.2.block.0.1, kind: conv, signature: '192 to 1152, 1x1', shapes: [16x192x4x4], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 78, writes: 85}
    features.6.2.block.0.1: {site: features.6.2.block.0.1, kind: batch, signature: 1152 channels, shapes: [16x1152x4x4], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 85, writes: 86, conv: features.6.2.block.0.0, activation: silu}
    features.6.2.block.1.0: {site: features.6.2.block.1.1, kind: conv, signature: '1152 to 1152 in 1152 groups, 5x5', shapes: [16x1152x4x4], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 86, writes: 87}
    features.6.2.block.1.1: {site: features.6.2.block.1.1, kind: batch, signature: 1152 channels, shapes: [16x1152x4x4], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 87, writes: 88, conv: features.6.2.block.1.0, activation: silu}
    features.6.2.block.2.fc1: {site: features.6.2.block.2.fc1, kind: conv, signature: '1152 to 48, 1x1', shapes: [16x1152x1x1], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 88, writes: 89}
    features.6.2.block.2.fc2: {site: features.6.2.block.2.fc2, kind: conv, signature: '48 to 1152, 1x1', shapes: [16x48x1x1], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 89, writes: 88}
    features.6.2.block.3.0: {site: features.6.2.block.3.1, kind: conv, signature: '1152 to 192, 1x1', shapes: [16x1152x4x4], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 88, writes: 90}
    features.6.2.block.3.1: {site: features.6.2.block.3.1, kind: batch, signature: 192 channels, shapes: [16x192x4x4], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 90, writes: 78, conv: features.6.2.block.3.0}
    features.6.3.block.0.0: {site: features.6.3.block.0.1, kind: conv, signature: '192 to 1152, 1x1', shapes: [16x192x4x4], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 78, writes: 91}
    features.6.3.block.0.1: {site: features.6.3.block.0.1, kind: batch, signature: 1152 channels, shapes: [16x1152x4x4], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 91, writes: 92, conv: features.6.3.block.0.0, activation: silu}
    features.6.3.block.1.0: {site: features.6.3.block.1.1, kind: conv, signature: '1152 to 1152 in 1152 groups, 5x5', shapes: [16x1152x4x4], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 92, writes: 93}
    features.6.3.block.1.1: {site: features.6.3.block.1.1, kind: batch, signature: 1152 channels, shapes: [16x1152x4x4], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 93, writes: 94, conv: features.6.3.block.1.0, activation: silu}
    features.6.3.block.2.fc1: {site: features.6.3.block.2.fc1, kind: conv, signature: '1152 to 48, 1x1', shapes: [16x1152x1x1], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 94, writes: 95}
    features.6.3.block.2.fc2: {site: features.6.3.block.2.fc2, kind: conv, signature: '48 to 1152, 1x1', shapes: [16x48x1x1], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 95, writes: 94}
    features.6.3.block.3.0: {site: features.6.3.block.3.1, kind: conv, signature: '1152 to 192, 1x1', shapes: [16x1152x4x4], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 94, writes: 96}
    features.6.3.block.3.1: {site: features.6.3.block.3.1, kind: batch, signature: 192 channels, shapes: [16x192x4x4], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 96, writes: 78, conv: features.6.3.block.3.0}
    features.7.0.block.0.0: {site: features.7.0.block.0.1, kind: conv, signature: '192 to 1152, 1x1', shapes: [16x192x4x4], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 78, writes: 97}
    features.7.0.block.0.1: {site: features.7.0.block.0.1, kind: batch, signature: 1152 channels, shapes: [16x1152x4x4], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 97, writes: 98, conv: features.7.0.block.0.0, activation: silu}
    features.7.0.block.1.0: {site: features.7.0.block.1.1, kind: conv, signature: '1152 to 1152 in 1152 groups, 3x3', shapes: [16x1152x4x4], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 98, writes: 99}
    features.7.0.block.1.1: {site: features.7.0.block.1.1, kind: batch, signature: 1152 channels, shapes: [16x1152x4x4], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 99, writes: 100, conv: features.7.0.block.1.0, activation: silu}
    features.7.0.block.2.fc1: {site: features.7.0.block.2.fc1, kind: conv, signature: '1152 to 48, 1x1', shapes: [16x1152x1x1], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 100, writes: 101}
    features.7.0.block.2.fc2: {site: features.7.0.block.2.fc2, kind: conv, signature: '48 to 1152, 1x1', shapes: [16x48x1x1], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 101, writes: 100}
    features.7.0.block.3.0: {site: features.7.0.block.3.1, kind: conv, signature: '1152 to 320, 1x1', shapes: [16x1152x4x4], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 100, writes: 102}
    features.7.0.block.3.1: {site: features.7.0.block.3.1, kind: batch, signature: 320 channels, shapes: [16x320x4x4], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 102, writes: 103, conv: features.7.0.block.3.0}
    features.8.0: {site: features.8.1, kind: conv, signature: '320 to 1280, 1x1', shapes: [16x320x4x4], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 103, writes: 104}
    features.8.1: {site: features.8.1, kind: batch, signature: 1280 channels, shapes: [16x1280x4x4], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 104, writes: 105, conv: features.8.0, activation: silu}
  networks:
  - {module: '', training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [2], weights: fp32, inputs: [16x3x128x128]}
  - {module: features, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [16x3x128x128], inner: true}
  - {module: features.0, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [16x3x128x128], inner: true}
  - {module: features.1, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [16x32x64x64], inner: true}
  - {module: features.2, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [16x16x64x64], inner: true}
  - {module: features.3, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [16x24x32x32], inner: true}
  - {module: features.4, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [16x40x16x16], inner: true}
  - {module: features.5, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [16x80x8x8], inner: true}
  - {module: features.6, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [16x112x8x8], inner: true}
  - {module: features.7, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [16x192x4x4], inner: true}
  - {module: features.8, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [16x320x4x4], inner: true}
  boundaries:
  - {module: avgpool, side: output, forms: [nchw bf16], ranks: [4], restores: [precision], regions: [105], autocast: bf16, reason: flatten needs it}

# Shows that the file is whole.
end: true
