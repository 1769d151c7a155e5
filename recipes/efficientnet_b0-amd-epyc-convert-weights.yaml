# An autotune recipe. `autotune show FILE` explains it.
format: 1
model: EfficientNet
precision: bf16-mixed
convert_weights: true

# Yours to edit. A site is a norm with its convolution; delete its line to run it stock.
# layout: nchw or nhwc. precision: fp32, bf16 or fp16.
# Optional: kernel, conv_kernel, fuse, norm_layout, norm_precision.
sites:
  features.0.1: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  features.1.0.block.0.1: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  features.1.0.block.1.fc1: {layout: nhwc, precision: fp32, conv_kernel: matmul}
  features.1.0.block.1.fc2: {layout: nhwc, precision: bf16, conv_kernel: matmul}
  features.1.0.block.2.1: {layout: nhwc, precision: bf16, kernel: numba}
  features.2.0.block.0.1: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  features.2.0.block.1.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: depthwise, fuse: true}
  features.2.0.block.2.fc1: {layout: nhwc, precision: fp32, conv_kernel: matmul}
  features.2.0.block.2.fc2: {layout: nhwc, precision: bf16, conv_kernel: matmul}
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
  features.3.1.block.2.fc2: {layout: nhwc, precision: bf16}
  features.3.1.block.3.1: {layout: nhwc, precision: bf16, kernel: numba}
  features.4.0.block.0.1: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  features.4.0.block.1.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: depthwise, fuse: true}
  features.4.0.block.2.fc1: {layout: nhwc, precision: fp32, conv_kernel: matmul}
  features.4.0.block.2.fc2: {layout: nhwc, precision: bf16}
  features.4.0.block.3.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul}
  features.4.1.block.0.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul, fuse: true}
  features.4.1.block.1.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: depthwise, fuse: true}
  features.4.1.block.2.fc1: {layout: nhwc, precision: fp32, conv_kernel: matmul}
  features.4.1.block.2.fc2: {layout: nhwc, precision: bf16, conv_kernel: matmul}
  features.4.1.block.3.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul}
  features.4.2.block.0.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul, fuse: true}
  features.4.2.block.1.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: depthwise, fuse: true}
  features.4.2.block.2.fc1: {layout: nhwc, precision: fp32, conv_kernel: matmul}
  features.4.2.block.2.fc2: {layout: nhwc, precision: bf16, conv_kernel: matmul}
  features.4.2.block.3.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul}
  features.5.0.block.0.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul, fuse: true}
  features.5.0.block.1.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: depthwise, fuse: true}
  features.5.0.block.2.fc1: {layout: nhwc, precision: fp32, conv_kernel: matmul}
  features.5.0.block.2.fc2: {layout: nhwc, precision: bf16, conv_kernel: matmul}
  features.5.0.block.3.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul}
  features.5.1.block.0.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul, fuse: true}
  features.5.1.block.1.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: depthwise, fuse: true}
  features.5.1.block.2.fc1: {layout: nhwc, precision: bf16, conv_kernel: matmul}
  features.5.1.block.2.fc2: {layout: nhwc, precision: bf16, conv_kernel: matmul}
  features.5.1.block.3.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul}
  features.5.2.block.0.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul, fuse: true}
  features.5.2.block.1.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: depthwise, fuse: true}
  features.5.2.block.2.fc1: {layout: nhwc, precision: bf16, conv_kernel: matmul}
  features.5.2.block.2.fc2: {layout: nhwc, precision: bf16, conv_kernel: matmul}
  features.5.2.block.3.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul}
  features.6.0.block.0.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul, fuse: true}
  features.6.0.block.1.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: depthwise, norm_precision: fp32}
  features.6.0.block.2.fc1: {layout: nhwc, precision: fp32, conv_kernel: matmul}
  features.6.0.block.2.fc2: {layout: nhwc, precision: fp32, conv_kernel: matmul}
  features.6.0.block.3.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul}
  features.6.1.block.0.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul, fuse: true}
  features.6.1.block.1.1: {layout: nhwc, precision: fp32, kernel: numba, conv_kernel: depthwise}
  features.6.1.block.2.fc1: {layout: nhwc, precision: fp32, conv_kernel: matmul}
  features.6.1.block.2.fc2: {layout: nhwc, precision: fp32, conv_kernel: matmul}
  features.6.1.block.3.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul}
  features.6.2.block.0.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul, fuse: true}
  features.6.2.block.1.1: {layout: nhwc, precision: fp32, kernel: numba, conv_kernel: depthwise}
  features.6.2.block.2.fc1: {layout: nhwc, precision: fp32, conv_kernel: matmul}
  features.6.2.block.2.fc2: {layout: nhwc, precision: fp32, conv_kernel: matmul}
  features.6.2.block.3.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul}
  features.6.3.block.0.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul, fuse: true}
  features.6.3.block.1.1: {layout: nhwc, precision: fp32, kernel: numba, conv_kernel: depthwise}
  features.6.3.block.2.fc1: {layout: nhwc, precision: fp32, conv_kernel: matmul}
  features.6.3.block.2.fc2: {layout: nhwc, precision: fp32, conv_kernel: matmul}
  features.6.3.block.3.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul}
  features.7.0.block.0.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul, fuse: true}
  features.7.0.block.1.1: {layout: nhwc, precision: fp32, kernel: numba}
  features.7.0.block.2.fc1: {layout: nhwc, precision: fp32, conv_kernel: matmul}
  features.7.0.block.2.fc2: {layout: nhwc, precision: fp32, conv_kernel: matmul}
  features.7.0.block.3.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul}
  features.8.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul, fuse: true}

# Where it was measured.
environment:
  device: cpu
  device_name: AMD EPYC (family 25)
  torch: 2.14.1+cu130
  threads: 2
  flags:
    instructions: AVX512
    mkldnn.enabled: 'True'

# What was measured, before any edit. Times are in ms, intervals at 95%.
evidence:
  status: tuned
  gain_over_stock: {value: 2.553, low: 2.152, high: 3.029}
  gain_over_best_uniform: {value: 1.914, low: 1.744, high: 2.101}
  best_uniform: uniform nhwc fp32
  timings:
  - {name: stock, ms: {value: 485.2, low: 422.4, high: 557.4}, samples: 2, peak_mb: 255.58}
  - {name: uniform nchw bf16, ms: {value: 485.2, low: 422.4, high: 557.4}, samples: 2, peak_mb: 255.58}
  - {name: uniform nhwc bf16, ms: {value: 457.9, low: 398.6, high: 525.9}, samples: 2, peak_mb: 255.58}
  - {name: uniform nchw fp32, ms: {value: 484.4, low: 405.4, high: 578.8}, samples: 7, peak_mb: 468.14}
  - {name: uniform nhwc fp32, ms: {value: 367.0, low: 334.7, high: 402.4}, samples: 7, peak_mb: 468.14}
  - {name: recipe, ms: {value: 190.1, low: 166.0, high: 217.6}, samples: 7, peak_mb: 207.08}
  budget_seconds: 60.0
  tuning_seconds: 57.4
  trials: 19
  conversions:
    stock: 0
    recipe: 1
  alternatives:
    features.0.0: {nchw fp32 stock: 3.98, nhwc fp32 stock: 3.25, nchw bf16 stock: 4.51, nhwc bf16 stock: 1.86}
    features.0.1: {nchw fp32 stock: 'slow: about 3.63 ms, far behind the best choice', nhwc fp32 stock: 'inaccurate: output is off by 2.2e-04 at a mean of 100 deviations; the bound is 3.6e-05', nhwc fp32 numba: 1.14, nhwc fp32 numba fused: 1.6, nchw bf16 stock: 1.22, nhwc bf16 stock: 1.64, nhwc bf16 numba: 0.659, nhwc bf16 numba fused: 1.49}
    features.1.0.block.0.0: {nchw fp32 stock: 5.5, nhwc fp32 stock: 2.25, nchw bf16 stock: 5.52, nhwc bf16 stock: 1.95, nhwc fp32 depthwise: 4.73, nhwc bf16 depthwise: 2.64}
    features.1.0.block.0.1: {nchw fp32 stock: 'slow: about 3.63 ms, far behind the best choice', nhwc fp32 stock: 'inaccurate: output is off by 2.2e-04 at a mean of 100 deviations; the bound is 3.6e-05', nhwc fp32 numba: 1.14, nhwc fp32 numba fused: 1.6, nchw bf16 stock: 1.22, nhwc bf16 stock: 1.64, nhwc bf16 numba: 0.659, nhwc bf16 numba fused: 1.49}
    features.1.0.block.1.fc1: {nchw fp32 stock: 0.305, nhwc fp32 stock: 0.245, nchw bf16 stock: 0.31, nhwc bf16 stock: 0.265, nhwc fp32 matmul: 0.159, nhwc bf16 matmul: 'slow: about 2.76 ms, far behind the best choice'}
    features.1.0.block.1.fc2: {nchw fp32 stock: 0.288, nhwc fp32 stock: 0.239, nchw bf16 stock: 0.324, nhwc bf16 stock: 0.266, nhwc fp32 matmul: 0.155, nhwc bf16 matmul: 0.196}
    features.1.0.block.2.0: {nchw fp32 stock: 3.11, nhwc fp32 stock: 2.18, nchw bf16 stock: 'slow: about 7.47 ms, far behind the best choice', nhwc bf16 stock: 1.15, nhwc fp32 matmul: 4.66, nhwc bf16 matmul: 1.41}
    features.1.0.block.2.1: {nchw fp32 stock: 1.48, nhwc fp32 stock: 'inaccurate: output is off by 1.8e-04 at a mean of 100 deviations; the bound is 3.9e-05', nhwc fp32 numba: 0.479, nchw bf16 stock: 0.549, nhwc bf16 stock: 0.915, nhwc bf16 numba: 0.453}
    features.2.0.block.0.0: {nchw fp32 stock: 17.5, nhwc fp32 stock: 11.2, nchw bf16 stock: 'slow: about 22 ms, far behind the best choice', nhwc bf16 stock: 3.69, nhwc fp32 matmul: 13.8, nhwc bf16 matmul: 5.58}
    features.2.0.block.0.1: {nchw fp32 stock: 10.9, nhwc fp32 stock: 'inaccurate: output is off by 1.6e-04 at a mean of 100 deviations; the bound is 2.3e-05', nhwc fp32 numba: 6.59, nhwc fp32 numba fused: 6.27, nchw bf16 stock: 4.05, nhwc bf16 stock: 4.92, nhwc bf16 numba: 2.64, nhwc bf16 numba fused: 5.18}
    features.2.0.block.1.0: {nchw fp32 stock: 'slow: about 38.9 ms, far behind the best choice', nhwc fp32 stock: 6.99, nchw bf16 stock: 'slow: about 67.1 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 52.8 ms, far behind the best choice', nhwc fp32 depthwise: 5.92, nhwc bf16 depthwise: 3.74}
    features.2.0.block.1.1: {nchw fp32 stock: 2.38, nhwc fp32 stock: 'inaccurate: output is off by 7.5e-05 at a mean of 100 deviations; the bound is 5.4e-05', nhwc fp32 numba: 0.728, nhwc fp32 numba fused: 1.05, nchw bf16 stock: 0.766, nhwc bf16 stock: 0.902, nhwc bf16 numba: 0.582, nhwc bf16 numba fused: 0.963}
    features.2.0.block.2.fc1: {nchw fp32 stock: 0.312, nhwc fp32 stock: 0.245, nchw bf16 stock: 0.349, nhwc bf16 stock: 0.278, nhwc fp32 matmul: 0.149, nhwc bf16 matmul: 0.287}
    features.2.0.block.2.fc2: {nchw fp32 stock: 0.322, nhwc fp32 stock: 0.245, nchw bf16 stock: 0.369, nhwc bf16 stock: 0.297, nhwc fp32 matmul: 0.16, nhwc bf16 matmul: 0.293}
    features.2.0.block.3.0: {nchw fp32 stock: 3.04, nhwc fp32 stock: 1.95, nchw bf16 stock: 2.0, nhwc bf16 stock: 1.17, nhwc fp32 matmul: 2.87, nhwc bf16 matmul: 1.4}
    features.2.0.block.3.1: {nchw fp32 stock: 0.698, nhwc fp32 stock: 'inaccurate: output is off by 9.3e-05 at a mean of 100 deviations; the bound is 3.5e-05', nhwc fp32 numba: 0.288, nchw bf16 stock: 0.321, nhwc bf16 stock: 1.17, nhwc bf16 numba: 0.206}
    features.2.1.block.0.0: {nchw fp32 stock: 6.52, nhwc fp32 stock: 3.91, nchw bf16 stock: 3.7, nhwc bf16 stock: 1.72, nhwc fp32 matmul: 6.44, nhwc bf16 matmul: 2.79}
    features.2.1.block.0.1: {nchw fp32 stock: 3.67, nhwc fp32 stock: 'inaccurate: output is off by 8.6e-05 at a mean of 100 deviations; the bound is 3.5e-05', nhwc fp32 numba: 1.18, nhwc fp32 numba fused: 1.68, nchw bf16 stock: 1.6, nhwc bf16 stock: 1.81, nhwc bf16 numba: 1.16, nhwc bf16 numba fused: 1.77}
    features.2.1.block.1.0: {nchw fp32 stock: 5.56, nhwc fp32 stock: 3.12, nchw bf16 stock: 4.22, nhwc bf16 stock: 1.53, nhwc fp32 depthwise: 4.03, nhwc bf16 depthwise: 3.11}
    features.2.1.block.1.1: {nchw fp32 stock: 3.67, nhwc fp32 stock: 'inaccurate: output is off by 8.6e-05 at a mean of 100 deviations; the bound is 3.5e-05', nhwc fp32 numba: 1.18, nhwc fp32 numba fused: 1.68, nchw bf16 stock: 1.6, nhwc bf16 stock: 1.81, nhwc bf16 numba: 1.16, nhwc bf16 numba fused: 1.77}
    features.2.1.block.2.fc1: {nchw fp32 stock: 0.315, nhwc fp32 stock: 0.252, nchw bf16 stock: 0.346, nhwc bf16 stock: 0.316, nhwc fp32 matmul: 0.168, nhwc bf16 matmul: 0.287}
    features.2.1.block.2.fc2: {nchw fp32 stock: 0.315, nhwc fp32 stock: 0.262, nchw bf16 stock: 0.356, nhwc bf16 stock: 0.321, nhwc fp32 matmul: 0.189, nhwc bf16 matmul: 0.292}
    features.2.1.block.3.0: {nchw fp32 stock: 6.11, nhwc fp32 stock: 6.6, nchw bf16 stock: 3.92, nhwc bf16 stock: 1.91, nhwc fp32 matmul: 7.92, nhwc bf16 matmul: 2.25}
    features.2.1.block.3.1: {nchw fp32 stock: 0.698, nhwc fp32 stock: 'inaccurate: output is off by 9.3e-05 at a mean of 100 deviations; the bound is 3.5e-05', nhwc fp32 numba: 0.288, nchw bf16 stock: 0.321, nhwc bf16 stock: 1.17, nhwc bf16 numba: 0.206}
    features.3.0.block.0.0: {nchw fp32 stock: 6.52, nhwc fp32 stock: 3.91, nchw bf16 stock: 3.7, nhwc bf16 stock: 1.72, nhwc fp32 matmul: 6.44, nhwc bf16 matmul: 2.79}
    features.3.0.block.0.1: {nchw fp32 stock: 3.67, nhwc fp32 stock: 'inaccurate: output is off by 8.6e-05 at a mean of 100 deviations; the bound is 3.5e-05', nhwc fp32 numba: 1.18, nhwc fp32 numba fused: 1.68, nchw bf16 stock: 1.6, nhwc bf16 stock: 1.81, nhwc bf16 numba: 1.16, nhwc bf16 numba fused: 1.77}
    features.3.0.block.1.0: {nchw fp32 stock: 10.6, nhwc fp32 stock: 5.97, nchw bf16 stock: 'slow: about 48.9 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 44.9 ms, far behind the best choice', nhwc fp32 depthwise: 3.2, nhwc bf16 depthwise: 2.66}
    features.3.0.block.1.1: {nchw fp32 stock: 1.06, nhwc fp32 stock: 'inaccurate: weight gradient is off by 7.3e-05 at a mean of 100 deviations; the bound is 6.2e-05', nhwc fp32 numba: 0.387, nhwc fp32 numba fused: 0.544, nchw bf16 stock: 0.391, nhwc bf16 stock: 0.411, nhwc bf16 numba: 0.302, nhwc bf16 numba fused: 0.608}
    features.3.0.block.2.fc1: {nchw fp32 stock: 0.315, nhwc fp32 stock: 0.252, nchw bf16 stock: 0.346, nhwc bf16 stock: 0.316, nhwc fp32 matmul: 0.168, nhwc bf16 matmul: 0.287}
    features.3.0.block.2.fc2: {nchw fp32 stock: 0.315, nhwc fp32 stock: 0.262, nchw bf16 stock: 0.356, nhwc bf16 stock: 0.321, nhwc fp32 matmul: 0.189, nhwc bf16 matmul: 0.292}
    features.3.0.block.3.0: {nchw fp32 stock: 1.4, nhwc fp32 stock: 1.13, nchw bf16 stock: 1.1, nhwc bf16 stock: 0.725, nhwc fp32 matmul: 1.35, nhwc bf16 matmul: 0.854}
    features.3.0.block.3.1: {nchw fp32 stock: 0.421, nhwc fp32 stock: 'inaccurate: output is off by 8.3e-05 at a mean of 100 deviations; the bound is 5.3e-05', nhwc fp32 numba: 0.25, nchw bf16 stock: 0.19, nhwc bf16 stock: 0.71, nhwc bf16 numba: 0.185}
    features.3.1.block.0.0: {nchw fp32 stock: 2.53, nhwc fp32 stock: 1.71, nchw bf16 stock: 1.83, nhwc bf16 stock: 1.05, nhwc fp32 matmul: 2.06, nhwc bf16 matmul: 1.45}
    features.3.1.block.0.1: {nchw fp32 stock: 1.53, nhwc fp32 stock: 'inaccurate: output is off by 4.6e-05 at a mean of 100 deviations; the bound is 3.2e-05', nhwc fp32 numba: 0.484, nhwc fp32 numba fused: 0.658, nchw bf16 stock: 0.543, nhwc bf16 stock: 0.547, nhwc bf16 numba: 0.399, nhwc bf16 numba fused: 0.644}
    features.3.1.block.1.0: {nchw fp32 stock: 'slow: about 14.7 ms, far behind the best choice', nhwc fp32 stock: 7.07, nchw bf16 stock: 'slow: about 17.5 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 15.6 ms, far behind the best choice', nhwc fp32 depthwise: 3.08, nhwc bf16 depthwise: 2.46}
    features.3.1.block.1.1: {nchw fp32 stock: 1.53, nhwc fp32 stock: 'inaccurate: output is off by 4.6e-05 at a mean of 100 deviations; the bound is 3.2e-05', nhwc fp32 numba: 0.484, nhwc fp32 numba fused: 0.658, nchw bf16 stock: 0.543, nhwc bf16 stock: 0.547, nhwc bf16 numba: 0.399, nhwc bf16 numba fused: 0.644}
    features.3.1.block.2.fc1: {nchw fp32 stock: 0.329, nhwc fp32 stock: 0.278, nchw bf16 stock: 0.369, nhwc bf16 stock: 0.3, nhwc fp32 matmul: 0.181, nhwc bf16 matmul: 0.298}
    features.3.1.block.2.fc2: {nchw fp32 stock: 0.324, nhwc fp32 stock: 0.28, nchw bf16 stock: 0.372, nhwc bf16 stock: 0.314, nhwc fp32 matmul: 0.177, nhwc bf16 matmul: 0.334}
    features.3.1.block.3.0: {nchw fp32 stock: 2.67, nhwc fp32 stock: 1.8, nchw bf16 stock: 1.79, nhwc bf16 stock: 1.06, nhwc fp32 matmul: 2.59, nhwc bf16 matmul: 1.16}
    features.3.1.block.3.1: {nchw fp32 stock: 0.421, nhwc fp32 stock: 'inaccurate: output is off by 8.3e-05 at a mean of 100 deviations; the bound is 5.3e-05', nhwc fp32 numba: 0.25, nchw bf16 stock: 0.19, nhwc bf16 stock: 0.71, nhwc bf16 numba: 0.185}
    features.4.0.block.0.0: {nchw fp32 stock: 2.53, nhwc fp32 stock: 1.71, nchw bf16 stock: 1.83, nhwc bf16 stock: 1.05, nhwc fp32 matmul: 2.06, nhwc bf16 matmul: 1.45}
    features.4.0.block.0.1: {nchw fp32 stock: 1.53, nhwc fp32 stock: 'inaccurate: output is off by 4.6e-05 at a mean of 100 deviations; the bound is 3.2e-05', nhwc fp32 numba: 0.484, nhwc fp32 numba fused: 0.658, nchw bf16 stock: 0.543, nhwc bf16 stock: 0.547, nhwc bf16 numba: 0.399, nhwc bf16 numba fused: 0.644}
    features.4.0.block.1.0: {nchw fp32 stock: 'slow: about 2.46 ms, far behind the best choice', nhwc fp32 stock: 0.576, nchw bf16 stock: 'slow: about 2.24 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 4.7 ms, far behind the best choice', nhwc fp32 depthwise: 1.03, nhwc bf16 depthwise: 0.764}
    features.4.0.block.1.1: {nchw fp32 stock: 0.441, nhwc fp32 stock: 'inaccurate: weight gradient is off by 4.9e-04 at a mean of 1000 deviations; the bound is 2.4e-04', nhwc fp32 numba: 0.241, nhwc fp32 numba fused: 0.369, nchw bf16 stock: 0.292, nhwc bf16 stock: 'inaccurate: running variance is off by 4.7e-06 at a mean of 1000 deviations; the bound is 1.2e-06', nhwc bf16 numba: 0.217, nhwc bf16 numba fused: 0.35}
    features.4.0.block.2.fc1: {nchw fp32 stock: 0.329, nhwc fp32 stock: 0.278, nchw bf16 stock: 0.369, nhwc bf16 stock: 0.3, nhwc fp32 matmul: 0.181, nhwc bf16 matmul: 0.298}
    features.4.0.block.2.fc2: {nchw fp32 stock: 0.324, nhwc fp32 stock: 0.28, nchw bf16 stock: 0.372, nhwc bf16 stock: 0.314, nhwc fp32 matmul: 0.177, nhwc bf16 matmul: 0.334}
    features.4.0.block.3.0: {nchw fp32 stock: 1.16, nhwc fp32 stock: 0.976, nchw bf16 stock: 0.9, nhwc bf16 stock: 0.696, nhwc fp32 matmul: 1.05, nhwc bf16 matmul: 0.678}
    features.4.0.block.3.1: {nchw fp32 stock: 0.185, nhwc fp32 stock: 'inaccurate: weight gradient is off by 1.4e-03 at a mean of 100 deviations; the bound is 1.4e-03', nhwc fp32 numba: 0.244, nchw bf16 stock: 0.184, nhwc bf16 stock: 'inaccurate: running variance is off by 4.0e-06 at a mean of 1000 deviations; the bound is 1.2e-06', nhwc bf16 numba: 0.202}
    features.4.1.block.0.0: {nchw fp32 stock: 2.13, nhwc fp32 stock: 1.86, nchw bf16 stock: 1.47, nhwc bf16 stock: 1.16, nhwc fp32 matmul: 1.98, nhwc bf16 matmul: 1.12}
    features.4.1.block.0.1: {nchw fp32 stock: 0.885, nhwc fp32 stock: 'inaccurate: weight gradient is off by 2.9e-05 at a mean of 100 deviations; the bound is 2.8e-05', nhwc fp32 numba: 0.274, nhwc fp32 numba fused: 0.642, nchw bf16 stock: 0.38, nhwc bf16 stock: 'inaccurate: running variance is off by 4.0e-06 at a mean of 1000 deviations; the bound is 1.2e-06', nhwc bf16 numba: 0.259, nhwc bf16 numba fused: 0.601}
    features.4.1.block.1.0: {nchw fp32 stock: 'slow: about 4.92 ms, far behind the best choice', nhwc fp32 stock: 0.572, nchw bf16 stock: 'slow: about 4.48 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 9.4 ms, far behind the best choice', nhwc fp32 depthwise: 0.976, nhwc bf16 depthwise: 0.762}
    features.4.1.block.1.1: {nchw fp32 stock: 0.885, nhwc fp32 stock: 'inaccurate: weight gradient is off by 2.9e-05 at a mean of 100 deviations; the bound is 2.8e-05', nhwc fp32 numba: 0.274, nhwc fp32 numba fused: 0.642, nchw bf16 stock: 0.38, nhwc bf16 stock: 'inaccurate: running variance is off by 4.0e-06 at a mean of 1000 deviations; the bound is 1.2e-06', nhwc bf16 numba: 0.259, nhwc bf16 numba fused: 0.601}
    features.4.1.block.2.fc1: {nchw fp32 stock: 0.403, nhwc fp32 stock: 0.333, nchw bf16 stock: 0.441, nhwc bf16 stock: 0.38, nhwc fp32 matmul: 0.195, nhwc bf16 matmul: 0.307}
    features.4.1.block.2.fc2: {nchw fp32 stock: 0.405, nhwc fp32 stock: 'slow: about 2.76 ms, far behind the best choice', nchw bf16 stock: 0.452, nhwc bf16 stock: 0.389, nhwc fp32 matmul: 0.18, nhwc bf16 matmul: 0.315}
    features.4.1.block.3.0: {nchw fp32 stock: 2.09, nhwc fp32 stock: 1.78, nchw bf16 stock: 1.62, nhwc bf16 stock: 1.24, nhwc fp32 matmul: 1.97, nhwc bf16 matmul: 1.08}
    features.4.1.block.3.1: {nchw fp32 stock: 0.185, nhwc fp32 stock: 'inaccurate: weight gradient is off by 1.4e-03 at a mean of 100 deviations; the bound is 1.4e-03', nhwc fp32 numba: 0.244, nchw bf16 stock: 0.184, nhwc bf16 stock: 'inaccurate: running variance is off by 4.0e-06 at a mean of 1000 deviations; the bound is 1.2e-06', nhwc bf16 numba: 0.202}
    features.4.2.block.0.0: {nchw fp32 stock: 2.13, nhwc fp32 stock: 1.86, nchw bf16 stock: 1.47, nhwc bf16 stock: 1.16, nhwc fp32 matmul: 1.98, nhwc bf16 matmul: 1.12}
    features.4.2.block.0.1: {nchw fp32 stock: 0.885, nhwc fp32 stock: 'inaccurate: weight gradient is off by 2.9e-05 at a mean of 100 deviations; the bound is 2.8e-05', nhwc fp32 numba: 0.274, nhwc fp32 numba fused: 0.642, nchw bf16 stock: 0.38, nhwc bf16 stock: 'inaccurate: running variance is off by 4.0e-06 at a mean of 1000 deviations; the bound is 1.2e-06', nhwc bf16 numba: 0.259, nhwc bf16 numba fused: 0.601}
    features.4.2.block.1.0: {nchw fp32 stock: 'slow: about 4.92 ms, far behind the best choice', nhwc fp32 stock: 0.572, nchw bf16 stock: 'slow: about 4.48 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 9.4 ms, far behind the best choice', nhwc fp32 depthwise: 0.976, nhwc bf16 depthwise: 0.762}
    features.4.2.block.1.1: {nchw fp32 stock: 0.885, nhwc fp32 stock: 'inaccurate: weight gradient is off by 2.9e-05 at a mean of 100 deviations; the bound is 2.8e-05', nhwc fp32 numba: 0.274, nhwc fp32 numba fused: 0.642, nchw bf16 stock: 0.38, nhwc bf16 stock: 'inaccurate: running variance is off by 4.0e-06 at a mean of 1000 deviations; the bound is 1.2e-06', nhwc bf16 numba: 0.259, nhwc bf16 numba fused: 0.601}
    features.4.2.block.2.fc1: {nchw fp32 stock: 0.403, nhwc fp32 stock: 0.333, nchw bf16 stock: 0.441, nhwc bf16 stock: 0.38, nhwc fp32 matmul: 0.195, nhwc bf16 matmul: 0.307}
    features.4.2.block.2.fc2: {nchw fp32 stock: 0.405, nhwc fp32 stock: 'slow: about 2.76 ms, far behind the best choice', nchw bf16 stock: 0.452, nhwc bf16 stock: 0.389, nhwc fp32 matmul: 0.18, nhwc bf16 matmul: 0.315}
    features.4.2.block.3.0: {nchw fp32 stock: 2.09, nhwc fp32 stock: 1.78, nchw bf16 stock: 1.62, nhwc bf16 stock: 1.24, nhwc fp32 matmul: 1.97, nhwc bf16 matmul: 1.08}
    features.4.2.block.3.1: {nchw fp32 stock: 0.185, nhwc fp32 stock: 'inaccurate: weight gradient is off by 1.4e-03 at a mean of 100 deviations; the bound is 1.4e-03', nhwc fp32 numba: 0.244, nchw bf16 stock: 0.184, nhwc bf16 stock: 'inaccurate: running variance is off by 4.0e-06 at a mean of 1000 deviations; the bound is 1.2e-06', nhwc bf16 numba: 0.202}
    features.5.0.block.0.0: {nchw fp32 stock: 2.13, nhwc fp32 stock: 1.86, nchw bf16 stock: 1.47, nhwc bf16 stock: 1.16, nhwc fp32 matmul: 1.98, nhwc bf16 matmul: 1.12}
    features.5.0.block.0.1: {nchw fp32 stock: 0.885, nhwc fp32 stock: 'inaccurate: weight gradient is off by 2.9e-05 at a mean of 100 deviations; the bound is 2.8e-05', nhwc fp32 numba: 0.274, nhwc fp32 numba fused: 0.642, nchw bf16 stock: 0.38, nhwc bf16 stock: 'inaccurate: running variance is off by 4.0e-06 at a mean of 1000 deviations; the bound is 1.2e-06', nhwc bf16 numba: 0.259, nhwc bf16 numba fused: 0.601}
    features.5.0.block.1.0: {nchw fp32 stock: 'slow: about 16.7 ms, far behind the best choice', nhwc fp32 stock: 3.08, nchw bf16 stock: 'slow: about 12.4 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 26.1 ms, far behind the best choice', nhwc fp32 depthwise: 1.51, nhwc bf16 depthwise: 1.59}
    features.5.0.block.1.1: {nchw fp32 stock: 0.885, nhwc fp32 stock: 'inaccurate: weight gradient is off by 2.9e-05 at a mean of 100 deviations; the bound is 2.8e-05', nhwc fp32 numba: 0.274, nhwc fp32 numba fused: 0.642, nchw bf16 stock: 0.38, nhwc bf16 stock: 'inaccurate: running variance is off by 4.0e-06 at a mean of 1000 deviations; the bound is 1.2e-06', nhwc bf16 numba: 0.259, nhwc bf16 numba fused: 0.601}
    features.5.0.block.2.fc1: {nchw fp32 stock: 0.403, nhwc fp32 stock: 0.333, nchw bf16 stock: 0.441, nhwc bf16 stock: 0.38, nhwc fp32 matmul: 0.195, nhwc bf16 matmul: 0.307}
    features.5.0.block.2.fc2: {nchw fp32 stock: 0.405, nhwc fp32 stock: 'slow: about 2.76 ms, far behind the best choice', nchw bf16 stock: 0.452, nhwc bf16 stock: 0.389, nhwc fp32 matmul: 0.18, nhwc bf16 matmul: 0.315}
    features.5.0.block.3.0: {nchw fp32 stock: 2.9, nhwc fp32 stock: 2.65, nchw bf16 stock: 2.39, nhwc bf16 stock: 1.75, nhwc fp32 matmul: 3.93, nhwc bf16 matmul: 1.44}
    features.5.0.block.3.1: {nchw fp32 stock: 0.287, nhwc fp32 stock: 'inaccurate: output is off by 3.1e-05 at a mean of 100 deviations; the bound is 2.7e-05', nhwc fp32 numba: 0.266, nchw bf16 stock: 0.229, nhwc bf16 stock: 'inaccurate: running variance is off by 4.0e-06 at a mean of 1000 deviations; the bound is 1.3e-06', nhwc bf16 numba: 0.265}
    features.5.1.block.0.0: {nchw fp32 stock: 6.75, nhwc fp32 stock: 5.6, nchw bf16 stock: 2.53, nhwc bf16 stock: 2.16, nhwc fp32 matmul: 5.3, nhwc bf16 matmul: 2.14}
    features.5.1.block.0.1: {nchw fp32 stock: 0.958, nhwc fp32 stock: 'inaccurate: output is off by 3.7e-05 at a mean of 100 deviations; the bound is 2.9e-05', nhwc fp32 numba: 0.367, nhwc fp32 numba fused: 0.555, nchw bf16 stock: 0.514, nhwc bf16 stock: 'inaccurate: running variance is off by 5.8e-06 at a mean of 1000 deviations; the bound is 1.2e-06', nhwc bf16 numba: 0.282, nhwc bf16 numba fused: 0.568}
    features.5.1.block.1.0: {nchw fp32 stock: 'slow: about 13.6 ms, far behind the best choice', nhwc fp32 stock: 5.28, nchw bf16 stock: 'slow: about 17.4 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 12.9 ms, far behind the best choice', nhwc fp32 depthwise: 2.48, nhwc bf16 depthwise: 2.28}
    features.5.1.block.1.1: {nchw fp32 stock: 0.958, nhwc fp32 stock: 'inaccurate: output is off by 3.7e-05 at a mean of 100 deviations; the bound is 2.9e-05', nhwc fp32 numba: 0.367, nhwc fp32 numba fused: 0.555, nchw bf16 stock: 0.514, nhwc bf16 stock: 'inaccurate: running variance is off by 5.8e-06 at a mean of 1000 deviations; the bound is 1.2e-06', nhwc bf16 numba: 0.282, nhwc bf16 numba fused: 0.568}
    features.5.1.block.2.fc1: {nchw fp32 stock: 0.48, nhwc fp32 stock: 0.396, nchw bf16 stock: 0.493, nhwc bf16 stock: 0.439, nhwc fp32 matmul: 0.225, nhwc bf16 matmul: 0.327}
    features.5.1.block.2.fc2: {nchw fp32 stock: 0.468, nhwc fp32 stock: 0.428, nchw bf16 stock: 0.491, nhwc bf16 stock: 0.443, nhwc fp32 matmul: 0.191, nhwc bf16 matmul: 0.338}
    features.5.1.block.3.0: {nchw fp32 stock: 6.18, nhwc fp32 stock: 5.37, nchw bf16 stock: 2.63, nhwc bf16 stock: 2.24, nhwc fp32 matmul: 5.59, nhwc bf16 matmul: 2.01}
    features.5.1.block.3.1: {nchw fp32 stock: 0.287, nhwc fp32 stock: 'inaccurate: output is off by 3.1e-05 at a mean of 100 deviations; the bound is 2.7e-05', nhwc fp32 numba: 0.266, nchw bf16 stock: 0.229, nhwc bf16 stock: 'inaccurate: running variance is off by 4.0e-06 at a mean of 1000 deviations; the bound is 1.3e-06', nhwc bf16 numba: 0.265}
    features.5.2.block.0.0: {nchw fp32 stock: 6.75, nhwc fp32 stock: 5.6, nchw bf16 stock: 2.53, nhwc bf16 stock: 2.16, nhwc fp32 matmul: 5.3, nhwc bf16 matmul: 2.14}
    features.5.2.block.0.1: {nchw fp32 stock: 0.958, nhwc fp32 stock: 'inaccurate: output is off by 3.7e-05 at a mean of 100 deviations; the bound is 2.9e-05', nhwc fp32 numba: 0.367, nhwc fp32 numba fused: 0.555, nchw bf16 stock: 0.514, nhwc bf16 stock: 'inaccurate: running variance is off by 5.8e-06 at a mean of 1000 deviations; the bound is 1.2e-06', nhwc bf16 numba: 0.282, nhwc bf16 numba fused: 0.568}
    features.5.2.block.1.0: {nchw fp32 stock: 'slow: about 13.6 ms, far behind the best choice', nhwc fp32 stock: 5.28, nchw bf16 stock: 'slow: about 17.4 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 12.9 ms, far behind the best choice', nhwc fp32 depthwise: 2.48, nhwc bf16 depthwise: 2.28}
    features.5.2.block.1.1: {nchw fp32 stock: 0.958, nhwc fp32 stock: 'inaccurate: output is off by 3.7e-05 at a mean of 100 deviations; the bound is 2.9e-05', nhwc fp32 numba: 0.367, nhwc fp32 numba fused: 0.555, nchw bf16 stock: 0.514, nhwc bf16 stock: 'inaccurate: running variance is off by 5.8e-06 at a mean of 1000 deviations; the bound is 1.2e-06', nhwc bf16 numba: 0.282, nhwc bf16 numba fused: 0.568}
    features.5.2.block.2.fc1: {nchw fp32 stock: 0.48, nhwc fp32 stock: 0.396, nchw bf16 stock: 0.493, nhwc bf16 stock: 0.439, nhwc fp32 matmul: 0.225, nhwc bf16 matmul: 0.327}
    features.5.2.block.2.fc2: {nchw fp32 stock: 0.468, nhwc fp32 stock: 0.428, nchw bf16 stock: 0.491, nhwc bf16 stock: 0.443, nhwc fp32 matmul: 0.191, nhwc bf16 matmul: 0.338}
    features.5.2.block.3.0: {nchw fp32 stock: 6.18, nhwc fp32 stock: 5.37, nchw bf16 stock: 2.63, nhwc bf16 stock: 2.24, nhwc fp32 matmul: 5.59, nhwc bf16 matmul: 2.01}
    features.5.2.block.3.1: {nchw fp32 stock: 0.287, nhwc fp32 stock: 'inaccurate: output is off by 3.1e-05 at a mean of 100 deviations; the bound is 2.7e-05', nhwc fp32 numba: 0.266, nchw bf16 stock: 0.229, nhwc bf16 stock: 'inaccurate: running variance is off by 4.0e-06 at a mean of 1000 deviations; the bound is 1.3e-06', nhwc bf16 numba: 0.265}
    features.6.0.block.0.0: {nchw fp32 stock: 6.75, nhwc fp32 stock: 5.6, nchw bf16 stock: 2.53, nhwc bf16 stock: 2.16, nhwc fp32 matmul: 5.3, nhwc bf16 matmul: 2.14}
    features.6.0.block.0.1: {nchw fp32 stock: 0.958, nhwc fp32 stock: 'inaccurate: output is off by 3.7e-05 at a mean of 100 deviations; the bound is 2.9e-05', nhwc fp32 numba: 0.367, nhwc fp32 numba fused: 0.555, nchw bf16 stock: 0.514, nhwc bf16 stock: 'inaccurate: running variance is off by 5.8e-06 at a mean of 1000 deviations; the bound is 1.2e-06', nhwc bf16 numba: 0.282, nhwc bf16 numba fused: 0.568}
    features.6.0.block.1.0: {nchw fp32 stock: 'slow: about 4.78 ms, far behind the best choice', nhwc fp32 stock: 2.38, nchw bf16 stock: 'slow: about 4.35 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 9.14 ms, far behind the best choice', nhwc fp32 depthwise: 1.2, nhwc bf16 depthwise: 1.06}
    features.6.0.block.1.1: {nchw fp32 stock: 0.521, nhwc fp32 stock: 0.259, nhwc fp32 numba: 0.23, nhwc fp32 numba fused: 0.492, nchw bf16 stock: 0.304, nhwc bf16 stock: 0.277, nhwc bf16 numba: 0.2, nhwc bf16 numba fused: 0.284}
    features.6.0.block.2.fc1: {nchw fp32 stock: 0.48, nhwc fp32 stock: 0.396, nchw bf16 stock: 0.493, nhwc bf16 stock: 0.439, nhwc fp32 matmul: 0.225, nhwc bf16 matmul: 0.327}
    features.6.0.block.2.fc2: {nchw fp32 stock: 0.468, nhwc fp32 stock: 0.428, nchw bf16 stock: 0.491, nhwc bf16 stock: 0.443, nhwc fp32 matmul: 0.191, nhwc bf16 matmul: 0.338}
    features.6.0.block.3.0: {nchw fp32 stock: 1.97, nhwc fp32 stock: 2.13, nchw bf16 stock: 1.63, nhwc bf16 stock: 1.51, nhwc fp32 matmul: 2.38, nhwc bf16 matmul: 1.1}
    features.6.0.block.3.1: {nchw fp32 stock: 0.13, nhwc fp32 stock: 0.107, nhwc fp32 numba: 0.126, nchw bf16 stock: 0.133, nhwc bf16 stock: 'inaccurate: running variance is off by 1.2e-06 at a mean of 100 deviations; the bound is 1.2e-06', nhwc bf16 numba: 0.117}
    features.6.1.block.0.0: {nchw fp32 stock: 2.9, nhwc fp32 stock: 2.6, nchw bf16 stock: 1.92, nhwc bf16 stock: 1.73, nhwc fp32 matmul: 2.67, nhwc bf16 matmul: 1.55}
    features.6.1.block.0.1: {nchw fp32 stock: 0.659, nhwc fp32 stock: 0.457, nhwc fp32 numba: 0.276, nhwc fp32 numba fused: 0.584, nchw bf16 stock: 0.644, nhwc bf16 stock: 0.479, nhwc bf16 numba: 0.341, nhwc bf16 numba fused: 0.552}
    features.6.1.block.1.0: {nchw fp32 stock: 'slow: about 8.19 ms, far behind the best choice', nhwc fp32 stock: 2.68, nchw bf16 stock: 'slow: about 7.46 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 15.7 ms, far behind the best choice', nhwc fp32 depthwise: 1.13, nhwc bf16 depthwise: 1.27}
    features.6.1.block.1.1: {nchw fp32 stock: 0.659, nhwc fp32 stock: 0.457, nhwc fp32 numba: 0.276, nhwc fp32 numba fused: 0.584, nchw bf16 stock: 0.644, nhwc bf16 stock: 0.479, nhwc bf16 numba: 0.341, nhwc bf16 numba fused: 0.552}
    features.6.1.block.2.fc1: {nchw fp32 stock: 0.592, nhwc fp32 stock: 0.602, nchw bf16 stock: 0.61, nhwc bf16 stock: 0.587, nhwc fp32 matmul: 0.321, nhwc bf16 matmul: 0.395}
    features.6.1.block.2.fc2: {nchw fp32 stock: 0.603, nhwc fp32 stock: 0.499, nchw bf16 stock: 0.632, nhwc bf16 stock: 0.544, nhwc fp32 matmul: 0.231, nhwc bf16 matmul: 0.387}
    features.6.1.block.3.0: {nchw fp32 stock: 3.27, nhwc fp32 stock: 3.89, nchw bf16 stock: 2.61, nhwc bf16 stock: 2.27, nhwc fp32 matmul: 3.54, nhwc bf16 matmul: 1.65}
    features.6.1.block.3.1: {nchw fp32 stock: 0.13, nhwc fp32 stock: 0.107, nhwc fp32 numba: 0.126, nchw bf16 stock: 0.133, nhwc bf16 stock: 'inaccurate: running variance is off by 1.2e-06 at a mean of 100 deviations; the bound is 1.2e-06', nhwc bf16 numba: 0.117}
    features.6.2.block.0.0: {nchw fp32 stock: 2.9, nhwc fp32 stock: 2.6, nchw bf16 stock: 1.92, nhwc bf16 stock: 1.73, nhwc fp32 matmul: 2.67, nhwc bf16 matmul: 1.55}
    features.6.2.block.0.1: {nchw fp32 stock: 0.659, nhwc fp32 stock: 0.457, nhwc fp32 numba: 0.276, nhwc fp32 numba fused: 0.584, nchw bf16 stock: 0.644, nhwc bf16 stock: 0.479, nhwc bf16 numba: 0.341, nhwc bf16 numba fused: 0.552}
    features.6.2.block.1.0: {nchw fp32 stock: 'slow: about 8.19 ms, far behind the best choice', nhwc fp32 stock: 2.68, nchw bf16 stock: 'slow: about 7.46 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 15.7 ms, far behind the best choice', nhwc fp32 depthwise: 1.13, nhwc bf16 depthwise: 1.27}
    features.6.2.block.1.1: {nchw fp32 stock: 0.659, nhwc fp32 stock: 0.457, nhwc fp32 numba: 0.276, nhwc fp32 numba fused: 0.584, nchw bf16 stock: 0.644, nhwc bf16 stock: 0.479, nhwc bf16 numba: 0.341, nhwc bf16 numba fused: 0.552}
    features.6.2.block.2.fc1: {nchw fp32 stock: 0.592, nhwc fp32 stock: 0.602, nchw bf16 stock: 0.61, nhwc bf16 stock: 0.587, nhwc fp32 matmul: 0.321, nhwc bf16 matmul: 0.395}
    features.6.2.block.2.fc2: {nchw fp32 stock: 0.603, nhwc fp32 stock: 0.499, nchw bf16 stock: 0.632, nhwc bf16 stock: 0.544, nhwc fp32 matmul: 0.231, nhwc bf16 matmul: 0.387}
    features.6.2.block.3.0: {nchw fp32 stock: 3.27, nhwc fp32 stock: 3.89, nchw bf16 stock: 2.61, nhwc bf16 stock: 2.27, nhwc fp32 matmul: 3.54, nhwc bf16 matmul: 1.65}
    features.6.2.block.3.1: {nchw fp32 stock: 0.13, nhwc fp32 stock: 0.107, nhwc fp32 numba: 0.126, nchw bf16 stock: 0.133, nhwc bf16 stock: 'inaccurate: running variance is off by 1.2e-06 at a mean of 100 deviations; the bound is 1.2e-06', nhwc bf16 numba: 0.117}
    features.6.3.block.0.0: {nchw fp32 stock: 2.9, nhwc fp32 stock: 2.6, nchw bf16 stock: 1.92, nhwc bf16 stock: 1.73, nhwc fp32 matmul: 2.67, nhwc bf16 matmul: 1.55}
    features.6.3.block.0.1: {nchw fp32 stock: 0.659, nhwc fp32 stock: 0.457, nhwc fp32 numba: 0.276, nhwc fp32 numba fused: 0.584, nchw bf16 stock: 0.644, nhwc bf16 stock: 0.479, nhwc bf16 numba: 0.341, nhwc bf16 numba fused: 0.552}
    features.6.3.block.1.0: {nchw fp32 stock: 'slow: about 8.19 ms, far behind the best choice', nhwc fp32 stock: 2.68, nchw bf16 stock: 'slow: about 7.46 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 15.7 ms, far behind the best choice', nhwc fp32 depthwise: 1.13, nhwc bf16 depthwise: 1.27}
    features.6.3.block.1.1: {nchw fp32 stock: 0.659, nhwc fp32 stock: 0.457, nhwc fp32 numba: 0.276, nhwc fp32 numba fused: 0.584, nchw bf16 stock: 0.644, nhwc bf16 stock: 0.479, nhwc bf16 numba: 0.341, nhwc bf16 numba fused: 0.552}
    features.6.3.block.2.fc1: {nchw fp32 stock: 0.592, nhwc fp32 stock: 0.602, nchw bf16 stock: 0.61, nhwc bf16 stock: 0.587, nhwc fp32 matmul: 0.321, nhwc bf16 matmul: 0.395}
    features.6.3.block.2.fc2: {nchw fp32 stock: 0.603, nhwc fp32 stock: 0.499, nchw bf16 stock: 0.632, nhwc bf16 stock: 0.544, nhwc fp32 matmul: 0.231, nhwc bf16 matmul: 0.387}
    features.6.3.block.3.0: {nchw fp32 stock: 3.27, nhwc fp32 stock: 3.89, nchw bf16 stock: 2.61, nhwc bf16 stock: 2.27, nhwc fp32 matmul: 3.54, nhwc bf16 matmul: 1.65}
    features.6.3.block.3.1: {nchw fp32 stock: 0.13, nhwc fp32 stock: 0.107, nhwc fp32 numba: 0.126, nchw bf16 stock: 0.133, nhwc bf16 stock: 'inaccurate: running variance is off by 1.2e-06 at a mean of 100 deviations; the bound is 1.2e-06', nhwc bf16 numba: 0.117}
    features.7.0.block.0.0: {nchw fp32 stock: 2.9, nhwc fp32 stock: 2.6, nchw bf16 stock: 1.92, nhwc bf16 stock: 1.73, nhwc fp32 matmul: 2.67, nhwc bf16 matmul: 1.55}
    features.7.0.block.0.1: {nchw fp32 stock: 0.659, nhwc fp32 stock: 0.457, nhwc fp32 numba: 0.276, nhwc fp32 numba fused: 0.584, nchw bf16 stock: 0.644, nhwc bf16 stock: 0.479, nhwc bf16 numba: 0.341, nhwc bf16 numba fused: 0.552}
    features.7.0.block.1.0: {nchw fp32 stock: 'slow: about 2.95 ms, far behind the best choice', nhwc fp32 stock: 0.501, nchw bf16 stock: 'slow: about 2.69 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 5.64 ms, far behind the best choice', nhwc fp32 depthwise: 0.727, nhwc bf16 depthwise: 0.783}
    features.7.0.block.1.1: {nchw fp32 stock: 0.659, nhwc fp32 stock: 0.457, nhwc fp32 numba: 0.276, nhwc fp32 numba fused: 0.584, nchw bf16 stock: 0.644, nhwc bf16 stock: 0.479, nhwc bf16 numba: 0.341, nhwc bf16 numba fused: 0.552}
    features.7.0.block.2.fc1: {nchw fp32 stock: 0.592, nhwc fp32 stock: 0.602, nchw bf16 stock: 0.61, nhwc bf16 stock: 0.587, nhwc fp32 matmul: 0.321, nhwc bf16 matmul: 0.395}
    features.7.0.block.2.fc2: {nchw fp32 stock: 0.603, nhwc fp32 stock: 0.499, nchw bf16 stock: 0.632, nhwc bf16 stock: 0.544, nhwc fp32 matmul: 0.231, nhwc bf16 matmul: 0.387}
    features.7.0.block.3.0: {nchw fp32 stock: 6.99, nhwc fp32 stock: 7.09, nchw bf16 stock: 4.49, nhwc bf16 stock: 3.64, nhwc fp32 matmul: 7.17, nhwc bf16 matmul: 2.55}
    features.7.0.block.3.1: {nchw fp32 stock: 0.22, nhwc fp32 stock: 0.151, nhwc fp32 numba: 0.155, nchw bf16 stock: 0.185, nhwc bf16 stock: 'inaccurate: running variance is off by 1.4e-06 at a mean of 100 deviations; the bound is 1.2e-06', nhwc bf16 numba: 0.253}
    features.8.0: {nchw fp32 stock: 8.36, nhwc fp32 stock: 8.09, nchw bf16 stock: 4.61, nhwc bf16 stock: 5.15, nhwc fp32 matmul: 7.34, nhwc bf16 matmul: 3.52}
    features.8.1: {nchw fp32 stock: 0.797, nhwc fp32 stock: 0.58, nhwc fp32 numba: 0.338, nhwc fp32 numba fused: 0.569, nchw bf16 stock: 0.581, nhwc bf16 stock: 'inaccurate: running variance is off by 1.5e-06 at a mean of 100 deviations; the bound is 1.2e-06', nhwc bf16 numba: 0.294, nhwc bf16 numba fused: 0.418}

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
