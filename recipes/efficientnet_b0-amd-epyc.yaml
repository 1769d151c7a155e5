# An autotune recipe. `autotune show FILE` explains it.
format: 1
model: EfficientNet
precision: bf16-mixed

# Yours to edit. A site is a norm with its convolution; delete its line to run it stock.
# layout: nchw or nhwc. precision: fp32, bf16 or fp16.
# Optional: kernel, conv_kernel, fuse, norm_layout, norm_precision.
sites:
  features.0.1: {layout: nhwc, precision: fp32, kernel: numba, fuse: true, norm_precision: bf16}
  features.1.0.block.0.1: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  features.1.0.block.1.fc1: {layout: nhwc, precision: bf16, conv_kernel: matmul}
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
  features.2.1.block.2.fc2: {layout: nhwc, precision: bf16}
  features.2.1.block.3.1: {layout: nhwc, precision: bf16, kernel: numba}
  features.3.0.block.0.1: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  features.3.0.block.1.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: depthwise, fuse: true}
  features.3.0.block.2.fc1: {layout: nhwc, precision: fp32, conv_kernel: matmul}
  features.3.0.block.2.fc2: {layout: nhwc, precision: bf16}
  features.3.0.block.3.1: {layout: nhwc, precision: bf16, kernel: numba}
  features.3.1.block.0.1: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  features.3.1.block.1.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: depthwise, fuse: true}
  features.3.1.block.2.fc1: {layout: nhwc, precision: fp32, conv_kernel: matmul}
  features.3.1.block.2.fc2: {layout: nchw, precision: bf16}
  features.3.1.block.3.1: {layout: nhwc, precision: bf16, kernel: numba}
  features.4.0.block.0.1: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  features.4.0.block.1.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: depthwise, fuse: true}
  features.4.0.block.2.fc1: {layout: nhwc, precision: fp32, conv_kernel: matmul}
  features.4.0.block.2.fc2: {layout: nhwc, precision: fp32, conv_kernel: matmul}
  features.4.0.block.3.1: {layout: nhwc, precision: bf16, kernel: numba}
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
  features.5.1.block.2.fc1: {layout: nhwc, precision: fp32, conv_kernel: matmul}
  features.5.1.block.2.fc2: {layout: nhwc, precision: bf16, conv_kernel: matmul}
  features.5.1.block.3.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul}
  features.5.2.block.0.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul, fuse: true}
  features.5.2.block.1.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: depthwise, fuse: true}
  features.5.2.block.2.fc1: {layout: nhwc, precision: fp32, conv_kernel: matmul}
  features.5.2.block.2.fc2: {layout: nhwc, precision: bf16, conv_kernel: matmul}
  features.5.2.block.3.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul}
  features.6.0.block.0.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul, fuse: true}
  features.6.0.block.1.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: depthwise, norm_precision: fp32}
  features.6.0.block.2.fc1: {layout: nhwc, precision: fp32, conv_kernel: matmul}
  features.6.0.block.2.fc2: {layout: nhwc, precision: fp32, conv_kernel: matmul}
  features.6.0.block.3.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul}
  features.6.1.block.0.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul, fuse: true}
  features.6.1.block.1.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: depthwise, norm_precision: fp32}
  features.6.1.block.2.fc1: {layout: nhwc, precision: bf16, conv_kernel: matmul}
  features.6.1.block.2.fc2: {layout: nhwc, precision: fp32, conv_kernel: matmul}
  features.6.1.block.3.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul}
  features.6.2.block.0.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul, fuse: true}
  features.6.2.block.1.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: depthwise, norm_precision: fp32}
  features.6.2.block.2.fc1: {layout: nhwc, precision: bf16, conv_kernel: matmul}
  features.6.2.block.2.fc2: {layout: nhwc, precision: fp32, conv_kernel: matmul}
  features.6.2.block.3.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul}
  features.6.3.block.0.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul, fuse: true}
  features.6.3.block.1.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: depthwise, norm_precision: fp32}
  features.6.3.block.2.fc1: {layout: nhwc, precision: bf16, conv_kernel: matmul}
  features.6.3.block.2.fc2: {layout: nhwc, precision: fp32, conv_kernel: matmul}
  features.6.3.block.3.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul}
  features.7.0.block.0.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul, fuse: true}
  features.7.0.block.1.1: {layout: nhwc, precision: fp32, kernel: numba}
  features.7.0.block.2.fc1: {layout: nhwc, precision: bf16, conv_kernel: matmul}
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
  gain_over_stock: {value: 2.604, low: 2.346, high: 2.89}
  gain_over_best_uniform: {value: 1.495, low: 1.431, high: 1.562}
  best_uniform: uniform nhwc fp32
  timings:
  - {name: stock, ms: {value: 570.6, low: 496.8, high: 655.4}, samples: 2, peak_mb: 255.58}
  - {name: uniform nchw bf16, ms: {value: 570.6, low: 496.8, high: 655.4}, samples: 2, peak_mb: 255.58}
  - {name: uniform nhwc bf16, ms: {value: 537.3, low: 467.7, high: 617.1}, samples: 2, peak_mb: 255.58}
  - {name: uniform nchw fp32, ms: {value: 486.0, low: 423.1, high: 558.3}, samples: 2, peak_mb: 468.14}
  - {name: uniform nhwc fp32, ms: {value: 325.2, low: 314.3, high: 336.5}, samples: 13, peak_mb: 468.14}
  - {name: recipe, ms: {value: 219.1, low: 209.3, high: 229.5}, samples: 13, peak_mb: 207.28}
  budget_seconds: 60.0
  tuning_seconds: 57.9
  trials: 16
  conversions:
    stock: 0
    recipe: 1
  alternatives:
    features.0.0: {nchw fp32 stock: 2.53, nhwc fp32 stock: 2.53, nchw bf16 stock: 3.29, nhwc bf16 stock: 2.6}
    features.0.1: {nchw fp32 stock: 'slow: about 3.63 ms, far behind the best choice', nhwc fp32 stock: 'inaccurate: output is off by 2.2e-04 at a mean of 100 deviations; the bound is 3.6e-05', nhwc fp32 numba: 1.14, nhwc fp32 numba fused: 1.6, nchw bf16 stock: 1.22, nhwc bf16 stock: 1.64, nhwc bf16 numba: 0.659, nhwc bf16 numba fused: 1.49}
    features.1.0.block.0.0: {nchw fp32 stock: 6.31, nhwc fp32 stock: 2.65, nchw bf16 stock: 6.81, nhwc bf16 stock: 2.06, nhwc fp32 depthwise: 5.04, nhwc bf16 depthwise: 3.28}
    features.1.0.block.0.1: {nchw fp32 stock: 'slow: about 3.63 ms, far behind the best choice', nhwc fp32 stock: 'inaccurate: output is off by 2.2e-04 at a mean of 100 deviations; the bound is 3.6e-05', nhwc fp32 numba: 1.14, nhwc fp32 numba fused: 1.6, nchw bf16 stock: 1.22, nhwc bf16 stock: 1.64, nhwc bf16 numba: 0.659, nhwc bf16 numba fused: 1.49}
    features.1.0.block.1.fc1: {nchw fp32 stock: 0.64, nhwc fp32 stock: 0.464, nchw bf16 stock: 0.633, nhwc bf16 stock: 0.625, nhwc fp32 matmul: 0.342, nhwc bf16 matmul: 0.339}
    features.1.0.block.1.fc2: {nchw fp32 stock: 0.747, nhwc fp32 stock: 0.384, nchw bf16 stock: 0.754, nhwc bf16 stock: 0.468, nhwc fp32 matmul: 0.322, nhwc bf16 matmul: 0.41}
    features.1.0.block.2.0: {nchw fp32 stock: 3.31, nhwc fp32 stock: 1.76, nchw bf16 stock: 4.72, nhwc bf16 stock: 1.1, nhwc fp32 matmul: 3.9, nhwc bf16 matmul: 1.89}
    features.1.0.block.2.1: {nchw fp32 stock: 1.48, nhwc fp32 stock: 'inaccurate: output is off by 1.8e-04 at a mean of 100 deviations; the bound is 3.9e-05', nhwc fp32 numba: 0.479, nchw bf16 stock: 0.549, nhwc bf16 stock: 0.915, nhwc bf16 numba: 0.453}
    features.2.0.block.0.0: {nchw fp32 stock: 12.2, nhwc fp32 stock: 7.93, nchw bf16 stock: 11.1, nhwc bf16 stock: 3.99, nhwc fp32 matmul: 12.4, nhwc bf16 matmul: 6.18}
    features.2.0.block.0.1: {nchw fp32 stock: 10.9, nhwc fp32 stock: 'inaccurate: output is off by 1.6e-04 at a mean of 100 deviations; the bound is 2.3e-05', nhwc fp32 numba: 6.59, nhwc fp32 numba fused: 6.27, nchw bf16 stock: 4.05, nhwc bf16 stock: 4.92, nhwc bf16 numba: 2.64, nhwc bf16 numba fused: 5.18}
    features.2.0.block.1.0: {nchw fp32 stock: 12.4, nhwc fp32 stock: 7.27, nchw bf16 stock: 'slow: about 71.9 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 55.5 ms, far behind the best choice', nhwc fp32 depthwise: 7.77, nhwc bf16 depthwise: 5.13}
    features.2.0.block.1.1: {nchw fp32 stock: 2.38, nhwc fp32 stock: 'inaccurate: output is off by 7.5e-05 at a mean of 100 deviations; the bound is 5.4e-05', nhwc fp32 numba: 0.728, nhwc fp32 numba fused: 1.05, nchw bf16 stock: 0.766, nhwc bf16 stock: 0.902, nhwc bf16 numba: 0.582, nhwc bf16 numba fused: 0.963}
    features.2.0.block.2.fc1: {nchw fp32 stock: 0.52, nhwc fp32 stock: 0.435, nchw bf16 stock: 0.595, nhwc bf16 stock: 0.494, nhwc fp32 matmul: 0.303, nhwc bf16 matmul: 0.644}
    features.2.0.block.2.fc2: {nchw fp32 stock: 0.555, nhwc fp32 stock: 0.481, nchw bf16 stock: 0.638, nhwc bf16 stock: 0.527, nhwc fp32 matmul: 0.331, nhwc bf16 matmul: 0.57}
    features.2.0.block.3.0: {nchw fp32 stock: 3.6, nhwc fp32 stock: 1.98, nchw bf16 stock: 2.13, nhwc bf16 stock: 1.23, nhwc fp32 matmul: 3.49, nhwc bf16 matmul: 1.52}
    features.2.0.block.3.1: {nchw fp32 stock: 0.698, nhwc fp32 stock: 'inaccurate: output is off by 9.3e-05 at a mean of 100 deviations; the bound is 3.5e-05', nhwc fp32 numba: 0.288, nchw bf16 stock: 0.321, nhwc bf16 stock: 1.17, nhwc bf16 numba: 0.206}
    features.2.1.block.0.0: {nchw fp32 stock: 5.62, nhwc fp32 stock: 4.05, nchw bf16 stock: 3.49, nhwc bf16 stock: 1.7, nhwc fp32 matmul: 5.41, nhwc bf16 matmul: 2.82}
    features.2.1.block.0.1: {nchw fp32 stock: 3.67, nhwc fp32 stock: 'inaccurate: output is off by 8.6e-05 at a mean of 100 deviations; the bound is 3.5e-05', nhwc fp32 numba: 1.18, nhwc fp32 numba fused: 1.68, nchw bf16 stock: 1.6, nhwc bf16 stock: 1.81, nhwc bf16 numba: 1.16, nhwc bf16 numba fused: 1.77}
    features.2.1.block.1.0: {nchw fp32 stock: 7.61, nhwc fp32 stock: 4.23, nchw bf16 stock: 5.38, nhwc bf16 stock: 2.06, nhwc fp32 depthwise: 5.73, nhwc bf16 depthwise: 3.81}
    features.2.1.block.1.1: {nchw fp32 stock: 3.67, nhwc fp32 stock: 'inaccurate: output is off by 8.6e-05 at a mean of 100 deviations; the bound is 3.5e-05', nhwc fp32 numba: 1.18, nhwc fp32 numba fused: 1.68, nchw bf16 stock: 1.6, nhwc bf16 stock: 1.81, nhwc bf16 numba: 1.16, nhwc bf16 numba fused: 1.77}
    features.2.1.block.2.fc1: {nchw fp32 stock: 0.524, nhwc fp32 stock: 0.467, nchw bf16 stock: 0.58, nhwc bf16 stock: 0.438, nhwc fp32 matmul: 0.306, nhwc bf16 matmul: 0.542}
    features.2.1.block.2.fc2: {nchw fp32 stock: 0.538, nhwc fp32 stock: 0.528, nchw bf16 stock: 0.6, nhwc bf16 stock: 0.458, nhwc fp32 matmul: 0.307, nhwc bf16 matmul: 0.572}
    features.2.1.block.3.0: {nchw fp32 stock: 5.43, nhwc fp32 stock: 3.71, nchw bf16 stock: 3.48, nhwc bf16 stock: 1.96, nhwc fp32 matmul: 5.9, nhwc bf16 matmul: 3.01}
    features.2.1.block.3.1: {nchw fp32 stock: 0.698, nhwc fp32 stock: 'inaccurate: output is off by 9.3e-05 at a mean of 100 deviations; the bound is 3.5e-05', nhwc fp32 numba: 0.288, nchw bf16 stock: 0.321, nhwc bf16 stock: 1.17, nhwc bf16 numba: 0.206}
    features.3.0.block.0.0: {nchw fp32 stock: 5.62, nhwc fp32 stock: 4.05, nchw bf16 stock: 3.49, nhwc bf16 stock: 1.7, nhwc fp32 matmul: 5.41, nhwc bf16 matmul: 2.82}
    features.3.0.block.0.1: {nchw fp32 stock: 3.67, nhwc fp32 stock: 'inaccurate: output is off by 8.6e-05 at a mean of 100 deviations; the bound is 3.5e-05', nhwc fp32 numba: 1.18, nhwc fp32 numba fused: 1.68, nchw bf16 stock: 1.6, nhwc bf16 stock: 1.81, nhwc bf16 numba: 1.16, nhwc bf16 numba fused: 1.77}
    features.3.0.block.1.0: {nchw fp32 stock: 'slow: about 17.3 ms, far behind the best choice', nhwc fp32 stock: 6.56, nchw bf16 stock: 'slow: about 76 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 87.3 ms, far behind the best choice', nhwc fp32 depthwise: 4.01, nhwc bf16 depthwise: 2.8}
    features.3.0.block.1.1: {nchw fp32 stock: 1.06, nhwc fp32 stock: 'inaccurate: weight gradient is off by 7.3e-05 at a mean of 100 deviations; the bound is 6.2e-05', nhwc fp32 numba: 0.387, nhwc fp32 numba fused: 0.544, nchw bf16 stock: 0.391, nhwc bf16 stock: 0.411, nhwc bf16 numba: 0.302, nhwc bf16 numba fused: 0.608}
    features.3.0.block.2.fc1: {nchw fp32 stock: 0.524, nhwc fp32 stock: 0.467, nchw bf16 stock: 0.58, nhwc bf16 stock: 0.438, nhwc fp32 matmul: 0.306, nhwc bf16 matmul: 0.542}
    features.3.0.block.2.fc2: {nchw fp32 stock: 0.538, nhwc fp32 stock: 0.528, nchw bf16 stock: 0.6, nhwc bf16 stock: 0.458, nhwc fp32 matmul: 0.307, nhwc bf16 matmul: 0.572}
    features.3.0.block.3.0: {nchw fp32 stock: 1.79, nhwc fp32 stock: 1.52, nchw bf16 stock: 1.38, nhwc bf16 stock: 1.05, nhwc fp32 matmul: 1.68, nhwc bf16 matmul: 1.24}
    features.3.0.block.3.1: {nchw fp32 stock: 0.421, nhwc fp32 stock: 'inaccurate: output is off by 8.3e-05 at a mean of 100 deviations; the bound is 5.3e-05', nhwc fp32 numba: 0.25, nchw bf16 stock: 0.19, nhwc bf16 stock: 0.71, nhwc bf16 numba: 0.185}
    features.3.1.block.0.0: {nchw fp32 stock: 2.9, nhwc fp32 stock: 1.86, nchw bf16 stock: 1.91, nhwc bf16 stock: 1.25, nhwc fp32 matmul: 2.43, nhwc bf16 matmul: 1.58}
    features.3.1.block.0.1: {nchw fp32 stock: 1.53, nhwc fp32 stock: 'inaccurate: output is off by 4.6e-05 at a mean of 100 deviations; the bound is 3.2e-05', nhwc fp32 numba: 0.484, nhwc fp32 numba fused: 0.658, nchw bf16 stock: 0.543, nhwc bf16 stock: 0.547, nhwc bf16 numba: 0.399, nhwc bf16 numba fused: 0.644}
    features.3.1.block.1.0: {nchw fp32 stock: 14.0, nhwc fp32 stock: 7.01, nchw bf16 stock: 'slow: about 20.6 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 17.7 ms, far behind the best choice', nhwc fp32 depthwise: 3.81, nhwc bf16 depthwise: 3.25}
    features.3.1.block.1.1: {nchw fp32 stock: 1.53, nhwc fp32 stock: 'inaccurate: output is off by 4.6e-05 at a mean of 100 deviations; the bound is 3.2e-05', nhwc fp32 numba: 0.484, nhwc fp32 numba fused: 0.658, nchw bf16 stock: 0.543, nhwc bf16 stock: 0.547, nhwc bf16 numba: 0.399, nhwc bf16 numba fused: 0.644}
    features.3.1.block.2.fc1: {nchw fp32 stock: 0.597, nhwc fp32 stock: 0.401, nchw bf16 stock: 0.665, nhwc bf16 stock: 0.481, nhwc fp32 matmul: 0.243, nhwc bf16 matmul: 0.429}
    features.3.1.block.2.fc2: {nchw fp32 stock: 'slow: about 3.3 ms, far behind the best choice', nhwc fp32 stock: 0.406, nchw bf16 stock: 0.655, nhwc bf16 stock: 0.587, nhwc fp32 matmul: 0.256, nhwc bf16 matmul: 0.608}
    features.3.1.block.3.0: {nchw fp32 stock: 3.08, nhwc fp32 stock: 2.08, nchw bf16 stock: 2.03, nhwc bf16 stock: 1.19, nhwc fp32 matmul: 3.0, nhwc bf16 matmul: 1.3}
    features.3.1.block.3.1: {nchw fp32 stock: 0.421, nhwc fp32 stock: 'inaccurate: output is off by 8.3e-05 at a mean of 100 deviations; the bound is 5.3e-05', nhwc fp32 numba: 0.25, nchw bf16 stock: 0.19, nhwc bf16 stock: 0.71, nhwc bf16 numba: 0.185}
    features.4.0.block.0.0: {nchw fp32 stock: 2.9, nhwc fp32 stock: 1.86, nchw bf16 stock: 1.91, nhwc bf16 stock: 1.25, nhwc fp32 matmul: 2.43, nhwc bf16 matmul: 1.58}
    features.4.0.block.0.1: {nchw fp32 stock: 1.53, nhwc fp32 stock: 'inaccurate: output is off by 4.6e-05 at a mean of 100 deviations; the bound is 3.2e-05', nhwc fp32 numba: 0.484, nhwc fp32 numba fused: 0.658, nchw bf16 stock: 0.543, nhwc bf16 stock: 0.547, nhwc bf16 numba: 0.399, nhwc bf16 numba fused: 0.644}
    features.4.0.block.1.0: {nchw fp32 stock: 1.79, nhwc fp32 stock: 0.66, nchw bf16 stock: 'slow: about 2.8 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 2.1 ms, far behind the best choice', nhwc fp32 depthwise: 0.959, nhwc bf16 depthwise: 1.01}
    features.4.0.block.1.1: {nchw fp32 stock: 0.441, nhwc fp32 stock: 'inaccurate: weight gradient is off by 4.9e-04 at a mean of 1000 deviations; the bound is 2.4e-04', nhwc fp32 numba: 0.241, nhwc fp32 numba fused: 0.369, nchw bf16 stock: 0.292, nhwc bf16 stock: 'inaccurate: running variance is off by 4.7e-06 at a mean of 1000 deviations; the bound is 1.2e-06', nhwc bf16 numba: 0.217, nhwc bf16 numba fused: 0.35}
    features.4.0.block.2.fc1: {nchw fp32 stock: 0.597, nhwc fp32 stock: 0.401, nchw bf16 stock: 0.665, nhwc bf16 stock: 0.481, nhwc fp32 matmul: 0.243, nhwc bf16 matmul: 0.429}
    features.4.0.block.2.fc2: {nchw fp32 stock: 'slow: about 3.3 ms, far behind the best choice', nhwc fp32 stock: 0.406, nchw bf16 stock: 0.655, nhwc bf16 stock: 0.587, nhwc fp32 matmul: 0.256, nhwc bf16 matmul: 0.608}
    features.4.0.block.3.0: {nchw fp32 stock: 1.74, nhwc fp32 stock: 1.26, nchw bf16 stock: 1.25, nhwc bf16 stock: 0.884, nhwc fp32 matmul: 1.43, nhwc bf16 matmul: 0.893}
    features.4.0.block.3.1: {nchw fp32 stock: 0.185, nhwc fp32 stock: 'inaccurate: weight gradient is off by 1.4e-03 at a mean of 100 deviations; the bound is 1.4e-03', nhwc fp32 numba: 0.244, nchw bf16 stock: 0.184, nhwc bf16 stock: 'inaccurate: running variance is off by 4.0e-06 at a mean of 1000 deviations; the bound is 1.2e-06', nhwc bf16 numba: 0.202}
    features.4.1.block.0.0: {nchw fp32 stock: 2.39, nhwc fp32 stock: 2.17, nchw bf16 stock: 1.65, nhwc bf16 stock: 1.3, nhwc fp32 matmul: 2.4, nhwc bf16 matmul: 1.26}
    features.4.1.block.0.1: {nchw fp32 stock: 0.885, nhwc fp32 stock: 'inaccurate: weight gradient is off by 2.9e-05 at a mean of 100 deviations; the bound is 2.8e-05', nhwc fp32 numba: 0.274, nhwc fp32 numba fused: 0.642, nchw bf16 stock: 0.38, nhwc bf16 stock: 'inaccurate: running variance is off by 4.0e-06 at a mean of 1000 deviations; the bound is 1.2e-06', nhwc bf16 numba: 0.259, nhwc bf16 numba fused: 0.601}
    features.4.1.block.1.0: {nchw fp32 stock: 1.83, nhwc fp32 stock: 0.792, nchw bf16 stock: 'slow: about 5.59 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 4.19 ms, far behind the best choice', nhwc fp32 depthwise: 1.07, nhwc bf16 depthwise: 1.05}
    features.4.1.block.1.1: {nchw fp32 stock: 0.885, nhwc fp32 stock: 'inaccurate: weight gradient is off by 2.9e-05 at a mean of 100 deviations; the bound is 2.8e-05', nhwc fp32 numba: 0.274, nhwc fp32 numba fused: 0.642, nchw bf16 stock: 0.38, nhwc bf16 stock: 'inaccurate: running variance is off by 4.0e-06 at a mean of 1000 deviations; the bound is 1.2e-06', nhwc bf16 numba: 0.259, nhwc bf16 numba fused: 0.601}
    features.4.1.block.2.fc1: {nchw fp32 stock: 0.643, nhwc fp32 stock: 0.55, nchw bf16 stock: 0.669, nhwc bf16 stock: 0.681, nhwc fp32 matmul: 0.31, nhwc bf16 matmul: 0.682}
    features.4.1.block.2.fc2: {nchw fp32 stock: 0.719, nhwc fp32 stock: 0.539, nchw bf16 stock: 0.759, nhwc bf16 stock: 0.653, nhwc fp32 matmul: 0.271, nhwc bf16 matmul: 0.474}
    features.4.1.block.3.0: {nchw fp32 stock: 2.24, nhwc fp32 stock: 1.96, nchw bf16 stock: 1.84, nhwc bf16 stock: 1.5, nhwc fp32 matmul: 2.13, nhwc bf16 matmul: 1.11}
    features.4.1.block.3.1: {nchw fp32 stock: 0.185, nhwc fp32 stock: 'inaccurate: weight gradient is off by 1.4e-03 at a mean of 100 deviations; the bound is 1.4e-03', nhwc fp32 numba: 0.244, nchw bf16 stock: 0.184, nhwc bf16 stock: 'inaccurate: running variance is off by 4.0e-06 at a mean of 1000 deviations; the bound is 1.2e-06', nhwc bf16 numba: 0.202}
    features.4.2.block.0.0: {nchw fp32 stock: 2.39, nhwc fp32 stock: 2.17, nchw bf16 stock: 1.65, nhwc bf16 stock: 1.3, nhwc fp32 matmul: 2.4, nhwc bf16 matmul: 1.26}
    features.4.2.block.0.1: {nchw fp32 stock: 0.885, nhwc fp32 stock: 'inaccurate: weight gradient is off by 2.9e-05 at a mean of 100 deviations; the bound is 2.8e-05', nhwc fp32 numba: 0.274, nhwc fp32 numba fused: 0.642, nchw bf16 stock: 0.38, nhwc bf16 stock: 'inaccurate: running variance is off by 4.0e-06 at a mean of 1000 deviations; the bound is 1.2e-06', nhwc bf16 numba: 0.259, nhwc bf16 numba fused: 0.601}
    features.4.2.block.1.0: {nchw fp32 stock: 1.83, nhwc fp32 stock: 0.792, nchw bf16 stock: 'slow: about 5.59 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 4.19 ms, far behind the best choice', nhwc fp32 depthwise: 1.07, nhwc bf16 depthwise: 1.05}
    features.4.2.block.1.1: {nchw fp32 stock: 0.885, nhwc fp32 stock: 'inaccurate: weight gradient is off by 2.9e-05 at a mean of 100 deviations; the bound is 2.8e-05', nhwc fp32 numba: 0.274, nhwc fp32 numba fused: 0.642, nchw bf16 stock: 0.38, nhwc bf16 stock: 'inaccurate: running variance is off by 4.0e-06 at a mean of 1000 deviations; the bound is 1.2e-06', nhwc bf16 numba: 0.259, nhwc bf16 numba fused: 0.601}
    features.4.2.block.2.fc1: {nchw fp32 stock: 0.643, nhwc fp32 stock: 0.55, nchw bf16 stock: 0.669, nhwc bf16 stock: 0.681, nhwc fp32 matmul: 0.31, nhwc bf16 matmul: 0.682}
    features.4.2.block.2.fc2: {nchw fp32 stock: 0.719, nhwc fp32 stock: 0.539, nchw bf16 stock: 0.759, nhwc bf16 stock: 0.653, nhwc fp32 matmul: 0.271, nhwc bf16 matmul: 0.474}
    features.4.2.block.3.0: {nchw fp32 stock: 2.24, nhwc fp32 stock: 1.96, nchw bf16 stock: 1.84, nhwc bf16 stock: 1.5, nhwc fp32 matmul: 2.13, nhwc bf16 matmul: 1.11}
    features.4.2.block.3.1: {nchw fp32 stock: 0.185, nhwc fp32 stock: 'inaccurate: weight gradient is off by 1.4e-03 at a mean of 100 deviations; the bound is 1.4e-03', nhwc fp32 numba: 0.244, nchw bf16 stock: 0.184, nhwc bf16 stock: 'inaccurate: running variance is off by 4.0e-06 at a mean of 1000 deviations; the bound is 1.2e-06', nhwc bf16 numba: 0.202}
    features.5.0.block.0.0: {nchw fp32 stock: 2.39, nhwc fp32 stock: 2.17, nchw bf16 stock: 1.65, nhwc bf16 stock: 1.3, nhwc fp32 matmul: 2.4, nhwc bf16 matmul: 1.26}
    features.5.0.block.0.1: {nchw fp32 stock: 0.885, nhwc fp32 stock: 'inaccurate: weight gradient is off by 2.9e-05 at a mean of 100 deviations; the bound is 2.8e-05', nhwc fp32 numba: 0.274, nhwc fp32 numba fused: 0.642, nchw bf16 stock: 0.38, nhwc bf16 stock: 'inaccurate: running variance is off by 4.0e-06 at a mean of 1000 deviations; the bound is 1.2e-06', nhwc bf16 numba: 0.259, nhwc bf16 numba fused: 0.601}
    features.5.0.block.1.0: {nchw fp32 stock: 'slow: about 13.7 ms, far behind the best choice', nhwc fp32 stock: 4.59, nchw bf16 stock: 'slow: about 15.5 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 11.6 ms, far behind the best choice', nhwc fp32 depthwise: 2.29, nhwc bf16 depthwise: 1.95}
    features.5.0.block.1.1: {nchw fp32 stock: 0.885, nhwc fp32 stock: 'inaccurate: weight gradient is off by 2.9e-05 at a mean of 100 deviations; the bound is 2.8e-05', nhwc fp32 numba: 0.274, nhwc fp32 numba fused: 0.642, nchw bf16 stock: 0.38, nhwc bf16 stock: 'inaccurate: running variance is off by 4.0e-06 at a mean of 1000 deviations; the bound is 1.2e-06', nhwc bf16 numba: 0.259, nhwc bf16 numba fused: 0.601}
    features.5.0.block.2.fc1: {nchw fp32 stock: 0.643, nhwc fp32 stock: 0.55, nchw bf16 stock: 0.669, nhwc bf16 stock: 0.681, nhwc fp32 matmul: 0.31, nhwc bf16 matmul: 0.682}
    features.5.0.block.2.fc2: {nchw fp32 stock: 0.719, nhwc fp32 stock: 0.539, nchw bf16 stock: 0.759, nhwc bf16 stock: 0.653, nhwc fp32 matmul: 0.271, nhwc bf16 matmul: 0.474}
    features.5.0.block.3.0: {nchw fp32 stock: 3.14, nhwc fp32 stock: 2.76, nchw bf16 stock: 2.15, nhwc bf16 stock: 1.71, nhwc fp32 matmul: 2.87, nhwc bf16 matmul: 1.53}
    features.5.0.block.3.1: {nchw fp32 stock: 0.287, nhwc fp32 stock: 'inaccurate: output is off by 3.1e-05 at a mean of 100 deviations; the bound is 2.7e-05', nhwc fp32 numba: 0.266, nchw bf16 stock: 0.229, nhwc bf16 stock: 'inaccurate: running variance is off by 4.0e-06 at a mean of 1000 deviations; the bound is 1.3e-06', nhwc bf16 numba: 0.265}
    features.5.1.block.0.0: {nchw fp32 stock: 4.28, nhwc fp32 stock: 3.56, nchw bf16 stock: 2.68, nhwc bf16 stock: 2.12, nhwc fp32 matmul: 3.65, nhwc bf16 matmul: 2.07}
    features.5.1.block.0.1: {nchw fp32 stock: 0.958, nhwc fp32 stock: 'inaccurate: output is off by 3.7e-05 at a mean of 100 deviations; the bound is 2.9e-05', nhwc fp32 numba: 0.367, nhwc fp32 numba fused: 0.555, nchw bf16 stock: 0.514, nhwc bf16 stock: 'inaccurate: running variance is off by 5.8e-06 at a mean of 1000 deviations; the bound is 1.2e-06', nhwc bf16 numba: 0.282, nhwc bf16 numba fused: 0.568}
    features.5.1.block.1.0: {nchw fp32 stock: 'slow: about 18.8 ms, far behind the best choice', nhwc fp32 stock: 6.47, nchw bf16 stock: 'slow: about 21.8 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 16.3 ms, far behind the best choice', nhwc fp32 depthwise: 2.55, nhwc bf16 depthwise: 2.56}
    features.5.1.block.1.1: {nchw fp32 stock: 0.958, nhwc fp32 stock: 'inaccurate: output is off by 3.7e-05 at a mean of 100 deviations; the bound is 2.9e-05', nhwc fp32 numba: 0.367, nhwc fp32 numba fused: 0.555, nchw bf16 stock: 0.514, nhwc bf16 stock: 'inaccurate: running variance is off by 5.8e-06 at a mean of 1000 deviations; the bound is 1.2e-06', nhwc bf16 numba: 0.282, nhwc bf16 numba fused: 0.568}
    features.5.1.block.2.fc1: {nchw fp32 stock: 0.763, nhwc fp32 stock: 0.579, nchw bf16 stock: 0.815, nhwc bf16 stock: 1.09, nhwc fp32 matmul: 0.409, nhwc bf16 matmul: 0.546}
    features.5.1.block.2.fc2: {nchw fp32 stock: 0.757, nhwc fp32 stock: 0.707, nchw bf16 stock: 0.868, nhwc bf16 stock: 0.78, nhwc fp32 matmul: 0.392, nhwc bf16 matmul: 0.653}
    features.5.1.block.3.0: {nchw fp32 stock: 3.87, nhwc fp32 stock: 4.08, nchw bf16 stock: 2.81, nhwc bf16 stock: 2.28, nhwc fp32 matmul: 4.08, nhwc bf16 matmul: 2.16}
    features.5.1.block.3.1: {nchw fp32 stock: 0.287, nhwc fp32 stock: 'inaccurate: output is off by 3.1e-05 at a mean of 100 deviations; the bound is 2.7e-05', nhwc fp32 numba: 0.266, nchw bf16 stock: 0.229, nhwc bf16 stock: 'inaccurate: running variance is off by 4.0e-06 at a mean of 1000 deviations; the bound is 1.3e-06', nhwc bf16 numba: 0.265}
    features.5.2.block.0.0: {nchw fp32 stock: 4.28, nhwc fp32 stock: 3.56, nchw bf16 stock: 2.68, nhwc bf16 stock: 2.12, nhwc fp32 matmul: 3.65, nhwc bf16 matmul: 2.07}
    features.5.2.block.0.1: {nchw fp32 stock: 0.958, nhwc fp32 stock: 'inaccurate: output is off by 3.7e-05 at a mean of 100 deviations; the bound is 2.9e-05', nhwc fp32 numba: 0.367, nhwc fp32 numba fused: 0.555, nchw bf16 stock: 0.514, nhwc bf16 stock: 'inaccurate: running variance is off by 5.8e-06 at a mean of 1000 deviations; the bound is 1.2e-06', nhwc bf16 numba: 0.282, nhwc bf16 numba fused: 0.568}
    features.5.2.block.1.0: {nchw fp32 stock: 'slow: about 18.8 ms, far behind the best choice', nhwc fp32 stock: 6.47, nchw bf16 stock: 'slow: about 21.8 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 16.3 ms, far behind the best choice', nhwc fp32 depthwise: 2.55, nhwc bf16 depthwise: 2.56}
    features.5.2.block.1.1: {nchw fp32 stock: 0.958, nhwc fp32 stock: 'inaccurate: output is off by 3.7e-05 at a mean of 100 deviations; the bound is 2.9e-05', nhwc fp32 numba: 0.367, nhwc fp32 numba fused: 0.555, nchw bf16 stock: 0.514, nhwc bf16 stock: 'inaccurate: running variance is off by 5.8e-06 at a mean of 1000 deviations; the bound is 1.2e-06', nhwc bf16 numba: 0.282, nhwc bf16 numba fused: 0.568}
    features.5.2.block.2.fc1: {nchw fp32 stock: 0.763, nhwc fp32 stock: 0.579, nchw bf16 stock: 0.815, nhwc bf16 stock: 1.09, nhwc fp32 matmul: 0.409, nhwc bf16 matmul: 0.546}
    features.5.2.block.2.fc2: {nchw fp32 stock: 0.757, nhwc fp32 stock: 0.707, nchw bf16 stock: 0.868, nhwc bf16 stock: 0.78, nhwc fp32 matmul: 0.392, nhwc bf16 matmul: 0.653}
    features.5.2.block.3.0: {nchw fp32 stock: 3.87, nhwc fp32 stock: 4.08, nchw bf16 stock: 2.81, nhwc bf16 stock: 2.28, nhwc fp32 matmul: 4.08, nhwc bf16 matmul: 2.16}
    features.5.2.block.3.1: {nchw fp32 stock: 0.287, nhwc fp32 stock: 'inaccurate: output is off by 3.1e-05 at a mean of 100 deviations; the bound is 2.7e-05', nhwc fp32 numba: 0.266, nchw bf16 stock: 0.229, nhwc bf16 stock: 'inaccurate: running variance is off by 4.0e-06 at a mean of 1000 deviations; the bound is 1.3e-06', nhwc bf16 numba: 0.265}
    features.6.0.block.0.0: {nchw fp32 stock: 4.28, nhwc fp32 stock: 3.56, nchw bf16 stock: 2.68, nhwc bf16 stock: 2.12, nhwc fp32 matmul: 3.65, nhwc bf16 matmul: 2.07}
    features.6.0.block.0.1: {nchw fp32 stock: 0.958, nhwc fp32 stock: 'inaccurate: output is off by 3.7e-05 at a mean of 100 deviations; the bound is 2.9e-05', nhwc fp32 numba: 0.367, nhwc fp32 numba fused: 0.555, nchw bf16 stock: 0.514, nhwc bf16 stock: 'inaccurate: running variance is off by 5.8e-06 at a mean of 1000 deviations; the bound is 1.2e-06', nhwc bf16 numba: 0.282, nhwc bf16 numba fused: 0.568}
    features.6.0.block.1.0: {nchw fp32 stock: 'slow: about 10.5 ms, far behind the best choice', nhwc fp32 stock: 2.97, nchw bf16 stock: 'slow: about 5.44 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 4.08 ms, far behind the best choice', nhwc fp32 depthwise: 1.44, nhwc bf16 depthwise: 1.21}
    features.6.0.block.1.1: {nchw fp32 stock: 0.521, nhwc fp32 stock: 0.259, nhwc fp32 numba: 0.23, nhwc fp32 numba fused: 0.492, nchw bf16 stock: 0.304, nhwc bf16 stock: 0.277, nhwc bf16 numba: 0.2, nhwc bf16 numba fused: 0.284}
    features.6.0.block.2.fc1: {nchw fp32 stock: 0.763, nhwc fp32 stock: 0.579, nchw bf16 stock: 0.815, nhwc bf16 stock: 1.09, nhwc fp32 matmul: 0.409, nhwc bf16 matmul: 0.546}
    features.6.0.block.2.fc2: {nchw fp32 stock: 0.757, nhwc fp32 stock: 0.707, nchw bf16 stock: 0.868, nhwc bf16 stock: 0.78, nhwc fp32 matmul: 0.392, nhwc bf16 matmul: 0.653}
    features.6.0.block.3.0: {nchw fp32 stock: 2.14, nhwc fp32 stock: 1.92, nchw bf16 stock: 1.66, nhwc bf16 stock: 1.48, nhwc fp32 matmul: 2.12, nhwc bf16 matmul: 1.13}
    features.6.0.block.3.1: {nchw fp32 stock: 0.13, nhwc fp32 stock: 0.107, nhwc fp32 numba: 0.126, nchw bf16 stock: 0.133, nhwc bf16 stock: 'inaccurate: running variance is off by 1.2e-06 at a mean of 100 deviations; the bound is 1.2e-06', nhwc bf16 numba: 0.117}
    features.6.1.block.0.0: {nchw fp32 stock: 3.41, nhwc fp32 stock: 3.47, nchw bf16 stock: 2.6, nhwc bf16 stock: 2.37, nhwc fp32 matmul: 3.35, nhwc bf16 matmul: 1.95}
    features.6.1.block.0.1: {nchw fp32 stock: 0.659, nhwc fp32 stock: 0.457, nhwc fp32 numba: 0.276, nhwc fp32 numba fused: 0.584, nchw bf16 stock: 0.644, nhwc bf16 stock: 0.479, nhwc bf16 numba: 0.341, nhwc bf16 numba fused: 0.552}
    features.6.1.block.1.0: {nchw fp32 stock: 'slow: about 25 ms, far behind the best choice', nhwc fp32 stock: 4.15, nchw bf16 stock: 'slow: about 9.32 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 6.99 ms, far behind the best choice', nhwc fp32 depthwise: 1.64, nhwc bf16 depthwise: 1.59}
    features.6.1.block.1.1: {nchw fp32 stock: 0.659, nhwc fp32 stock: 0.457, nhwc fp32 numba: 0.276, nhwc fp32 numba fused: 0.584, nchw bf16 stock: 0.644, nhwc bf16 stock: 0.479, nhwc bf16 numba: 0.341, nhwc bf16 numba fused: 0.552}
    features.6.1.block.2.fc1: {nchw fp32 stock: 0.809, nhwc fp32 stock: 1.14, nchw bf16 stock: 0.802, nhwc bf16 stock: 0.735, nhwc fp32 matmul: 1.06, nhwc bf16 matmul: 0.616}
    features.6.1.block.2.fc2: {nchw fp32 stock: 1.12, nhwc fp32 stock: 0.744, nchw bf16 stock: 0.904, nhwc bf16 stock: 0.848, nhwc fp32 matmul: 0.324, nhwc bf16 matmul: 0.567}
    features.6.1.block.3.0: {nchw fp32 stock: 3.39, nhwc fp32 stock: 3.44, nchw bf16 stock: 2.69, nhwc bf16 stock: 2.46, nhwc fp32 matmul: 3.63, nhwc bf16 matmul: 1.71}
    features.6.1.block.3.1: {nchw fp32 stock: 0.13, nhwc fp32 stock: 0.107, nhwc fp32 numba: 0.126, nchw bf16 stock: 0.133, nhwc bf16 stock: 'inaccurate: running variance is off by 1.2e-06 at a mean of 100 deviations; the bound is 1.2e-06', nhwc bf16 numba: 0.117}
    features.6.2.block.0.0: {nchw fp32 stock: 3.41, nhwc fp32 stock: 3.47, nchw bf16 stock: 2.6, nhwc bf16 stock: 2.37, nhwc fp32 matmul: 3.35, nhwc bf16 matmul: 1.95}
    features.6.2.block.0.1: {nchw fp32 stock: 0.659, nhwc fp32 stock: 0.457, nhwc fp32 numba: 0.276, nhwc fp32 numba fused: 0.584, nchw bf16 stock: 0.644, nhwc bf16 stock: 0.479, nhwc bf16 numba: 0.341, nhwc bf16 numba fused: 0.552}
    features.6.2.block.1.0: {nchw fp32 stock: 'slow: about 25 ms, far behind the best choice', nhwc fp32 stock: 4.15, nchw bf16 stock: 'slow: about 9.32 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 6.99 ms, far behind the best choice', nhwc fp32 depthwise: 1.64, nhwc bf16 depthwise: 1.59}
    features.6.2.block.1.1: {nchw fp32 stock: 0.659, nhwc fp32 stock: 0.457, nhwc fp32 numba: 0.276, nhwc fp32 numba fused: 0.584, nchw bf16 stock: 0.644, nhwc bf16 stock: 0.479, nhwc bf16 numba: 0.341, nhwc bf16 numba fused: 0.552}
    features.6.2.block.2.fc1: {nchw fp32 stock: 0.809, nhwc fp32 stock: 1.14, nchw bf16 stock: 0.802, nhwc bf16 stock: 0.735, nhwc fp32 matmul: 1.06, nhwc bf16 matmul: 0.616}
    features.6.2.block.2.fc2: {nchw fp32 stock: 1.12, nhwc fp32 stock: 0.744, nchw bf16 stock: 0.904, nhwc bf16 stock: 0.848, nhwc fp32 matmul: 0.324, nhwc bf16 matmul: 0.567}
    features.6.2.block.3.0: {nchw fp32 stock: 3.39, nhwc fp32 stock: 3.44, nchw bf16 stock: 2.69, nhwc bf16 stock: 2.46, nhwc fp32 matmul: 3.63, nhwc bf16 matmul: 1.71}
    features.6.2.block.3.1: {nchw fp32 stock: 0.13, nhwc fp32 stock: 0.107, nhwc fp32 numba: 0.126, nchw bf16 stock: 0.133, nhwc bf16 stock: 'inaccurate: running variance is off by 1.2e-06 at a mean of 100 deviations; the bound is 1.2e-06', nhwc bf16 numba: 0.117}
    features.6.3.block.0.0: {nchw fp32 stock: 3.41, nhwc fp32 stock: 3.47, nchw bf16 stock: 2.6, nhwc bf16 stock: 2.37, nhwc fp32 matmul: 3.35, nhwc bf16 matmul: 1.95}
    features.6.3.block.0.1: {nchw fp32 stock: 0.659, nhwc fp32 stock: 0.457, nhwc fp32 numba: 0.276, nhwc fp32 numba fused: 0.584, nchw bf16 stock: 0.644, nhwc bf16 stock: 0.479, nhwc bf16 numba: 0.341, nhwc bf16 numba fused: 0.552}
    features.6.3.block.1.0: {nchw fp32 stock: 'slow: about 25 ms, far behind the best choice', nhwc fp32 stock: 4.15, nchw bf16 stock: 'slow: about 9.32 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 6.99 ms, far behind the best choice', nhwc fp32 depthwise: 1.64, nhwc bf16 depthwise: 1.59}
    features.6.3.block.1.1: {nchw fp32 stock: 0.659, nhwc fp32 stock: 0.457, nhwc fp32 numba: 0.276, nhwc fp32 numba fused: 0.584, nchw bf16 stock: 0.644, nhwc bf16 stock: 0.479, nhwc bf16 numba: 0.341, nhwc bf16 numba fused: 0.552}
    features.6.3.block.2.fc1: {nchw fp32 stock: 0.809, nhwc fp32 stock: 1.14, nchw bf16 stock: 0.802, nhwc bf16 stock: 0.735, nhwc fp32 matmul: 1.06, nhwc bf16 matmul: 0.616}
    features.6.3.block.2.fc2: {nchw fp32 stock: 1.12, nhwc fp32 stock: 0.744, nchw bf16 stock: 0.904, nhwc bf16 stock: 0.848, nhwc fp32 matmul: 0.324, nhwc bf16 matmul: 0.567}
    features.6.3.block.3.0: {nchw fp32 stock: 3.39, nhwc fp32 stock: 3.44, nchw bf16 stock: 2.69, nhwc bf16 stock: 2.46, nhwc fp32 matmul: 3.63, nhwc bf16 matmul: 1.71}
    features.6.3.block.3.1: {nchw fp32 stock: 0.13, nhwc fp32 stock: 0.107, nhwc fp32 numba: 0.126, nchw bf16 stock: 0.133, nhwc bf16 stock: 'inaccurate: running variance is off by 1.2e-06 at a mean of 100 deviations; the bound is 1.2e-06', nhwc bf16 numba: 0.117}
    features.7.0.block.0.0: {nchw fp32 stock: 3.41, nhwc fp32 stock: 3.47, nchw bf16 stock: 2.6, nhwc bf16 stock: 2.37, nhwc fp32 matmul: 3.35, nhwc bf16 matmul: 1.95}
    features.7.0.block.0.1: {nchw fp32 stock: 0.659, nhwc fp32 stock: 0.457, nhwc fp32 numba: 0.276, nhwc fp32 numba fused: 0.584, nchw bf16 stock: 0.644, nhwc bf16 stock: 0.479, nhwc bf16 numba: 0.341, nhwc bf16 numba fused: 0.552}
    features.7.0.block.1.0: {nchw fp32 stock: 1.25, nhwc fp32 stock: 0.527, nchw bf16 stock: 'slow: about 3.36 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 2.52 ms, far behind the best choice', nhwc fp32 depthwise: 1.16, nhwc bf16 depthwise: 0.916}
    features.7.0.block.1.1: {nchw fp32 stock: 0.659, nhwc fp32 stock: 0.457, nhwc fp32 numba: 0.276, nhwc fp32 numba fused: 0.584, nchw bf16 stock: 0.644, nhwc bf16 stock: 0.479, nhwc bf16 numba: 0.341, nhwc bf16 numba fused: 0.552}
    features.7.0.block.2.fc1: {nchw fp32 stock: 0.809, nhwc fp32 stock: 1.14, nchw bf16 stock: 0.802, nhwc bf16 stock: 0.735, nhwc fp32 matmul: 1.06, nhwc bf16 matmul: 0.616}
    features.7.0.block.2.fc2: {nchw fp32 stock: 1.12, nhwc fp32 stock: 0.744, nchw bf16 stock: 0.904, nhwc bf16 stock: 0.848, nhwc fp32 matmul: 0.324, nhwc bf16 matmul: 0.567}
    features.7.0.block.3.0: {nchw fp32 stock: 5.37, nhwc fp32 stock: 5.35, nchw bf16 stock: 4.06, nhwc bf16 stock: 4.46, nhwc fp32 matmul: 5.53, nhwc bf16 matmul: 2.64}
    features.7.0.block.3.1: {nchw fp32 stock: 0.22, nhwc fp32 stock: 0.151, nhwc fp32 numba: 0.155, nchw bf16 stock: 0.185, nhwc bf16 stock: 'inaccurate: running variance is off by 1.4e-06 at a mean of 100 deviations; the bound is 1.2e-06', nhwc bf16 numba: 0.253}
    features.8.0: {nchw fp32 stock: 5.68, nhwc fp32 stock: 6.23, nchw bf16 stock: 4.46, nhwc bf16 stock: 4.48, nhwc fp32 matmul: 5.72, nhwc bf16 matmul: 2.97}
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
