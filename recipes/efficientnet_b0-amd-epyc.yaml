# An autotune recipe. `autotune show FILE` explains it.
format: 1
model: EfficientNet
precision: bf16-mixed
other_ops: fp32

# Yours to edit. A site is a norm with its convolution; delete its line to run it stock.
# layout: nchw or nhwc. precision: fp32, bf16 or fp16.
# Optional: kernel, fuse, norm_layout, norm_precision.
sites:
  features.0.1: {layout: nhwc, precision: fp32, kernel: numba, fuse: true}
  features.1.0.block.0.1: {layout: nhwc, precision: fp32, kernel: numba, fuse: true}
  features.1.0.block.1.fc1: {layout: nchw, precision: fp32}
  features.1.0.block.1.fc2: {layout: nchw, precision: fp32}
  features.1.0.block.2.1: {layout: nhwc, precision: fp32, kernel: numba}
  features.2.0.block.0.1: {layout: nhwc, precision: fp32, kernel: numba, fuse: true}
  features.2.0.block.1.1: {layout: nhwc, precision: fp32, kernel: numba, fuse: true}
  features.2.0.block.2.fc1: {layout: nchw, precision: fp32}
  features.2.0.block.2.fc2: {layout: nhwc, precision: fp32}
  features.2.0.block.3.1: {layout: nhwc, precision: fp32, kernel: numba}
  features.2.1.block.0.1: {layout: nhwc, precision: fp32, kernel: numba, fuse: true}
  features.2.1.block.1.1: {layout: nhwc, precision: fp32, kernel: numba, fuse: true}
  features.2.1.block.2.fc1: {layout: nchw, precision: fp32}
  features.2.1.block.2.fc2: {layout: nhwc, precision: fp32}
  features.2.1.block.3.1: {layout: nhwc, precision: fp32, kernel: numba}
  features.3.0.block.0.1: {layout: nhwc, precision: fp32, kernel: numba, fuse: true}
  features.3.0.block.1.1: {layout: nhwc, precision: fp32, kernel: numba, fuse: true}
  features.3.0.block.2.fc1: {layout: nchw, precision: fp32}
  features.3.0.block.2.fc2: {layout: nhwc, precision: fp32}
  features.3.0.block.3.1: {layout: nhwc, precision: fp32, kernel: numba}
  features.3.1.block.0.1: {layout: nhwc, precision: fp32, kernel: numba, fuse: true}
  features.3.1.block.1.1: {layout: nhwc, precision: fp32, kernel: numba, fuse: true}
  features.3.1.block.2.fc1: {layout: nhwc, precision: fp32}
  features.3.1.block.2.fc2: {layout: nhwc, precision: fp32}
  features.3.1.block.3.1: {layout: nhwc, precision: fp32, kernel: numba}
  features.4.0.block.0.1: {layout: nhwc, precision: fp32, kernel: numba, fuse: true}
  features.4.0.block.1.1: {layout: nhwc, precision: fp32, kernel: numba, fuse: true}
  features.4.0.block.2.fc1: {layout: nhwc, precision: fp32}
  features.4.0.block.2.fc2: {layout: nhwc, precision: fp32}
  features.4.0.block.3.1: {layout: nchw, precision: fp32, kernel: numba, norm_layout: nhwc}
  features.4.1.block.0.1: {layout: nhwc, precision: fp32, kernel: numba, fuse: true}
  features.4.1.block.1.1: {layout: nhwc, precision: fp32, kernel: numba, fuse: true}
  features.4.1.block.2.fc1: {layout: nhwc, precision: fp32}
  features.4.1.block.2.fc2: {layout: nhwc, precision: fp32}
  features.4.1.block.3.1: {layout: nhwc, precision: fp32, kernel: numba}
  features.4.2.block.0.1: {layout: nhwc, precision: fp32, kernel: numba, fuse: true}
  features.4.2.block.1.1: {layout: nhwc, precision: fp32, kernel: numba, fuse: true}
  features.4.2.block.2.fc1: {layout: nhwc, precision: fp32}
  features.4.2.block.2.fc2: {layout: nhwc, precision: fp32}
  features.4.2.block.3.1: {layout: nhwc, precision: fp32, kernel: numba}
  features.5.0.block.0.1: {layout: nhwc, precision: fp32, kernel: numba, fuse: true}
  features.5.0.block.1.1: {layout: nhwc, precision: fp32, kernel: numba, fuse: true}
  features.5.0.block.2.fc1: {layout: nhwc, precision: fp32}
  features.5.0.block.2.fc2: {layout: nhwc, precision: fp32}
  features.5.0.block.3.1: {layout: nhwc, precision: fp32, kernel: numba}
  features.5.1.block.0.1: {layout: nhwc, precision: fp32, kernel: numba, fuse: true}
  features.5.1.block.1.1: {layout: nhwc, precision: fp32, kernel: numba, fuse: true}
  features.5.1.block.2.fc1: {layout: nhwc, precision: fp32}
  features.5.1.block.2.fc2: {layout: nhwc, precision: fp32}
  features.5.1.block.3.1: {layout: nhwc, precision: fp32, kernel: numba}
  features.5.2.block.0.1: {layout: nhwc, precision: fp32, kernel: numba, fuse: true}
  features.5.2.block.1.1: {layout: nhwc, precision: fp32, kernel: numba, fuse: true}
  features.5.2.block.2.fc1: {layout: nhwc, precision: fp32}
  features.5.2.block.2.fc2: {layout: nhwc, precision: fp32}
  features.5.2.block.3.1: {layout: nhwc, precision: fp32, kernel: numba}
  features.6.0.block.0.1: {layout: nhwc, precision: fp32, kernel: numba, fuse: true}
  features.6.0.block.1.1: {layout: nhwc, precision: fp32, kernel: numba, fuse: true}
  features.6.0.block.2.fc1: {layout: nhwc, precision: fp32}
  features.6.0.block.2.fc2: {layout: nhwc, precision: fp32}
  features.6.0.block.3.1: {layout: nchw, precision: fp32}
  features.6.1.block.0.1: {layout: nchw, precision: fp32, kernel: numba, fuse: true, norm_layout: nhwc}
  features.6.1.block.1.1: {layout: nchw, precision: fp32, kernel: numba, fuse: true, norm_layout: nhwc}
  features.6.1.block.2.fc1: {layout: nhwc, precision: fp32}
  features.6.1.block.2.fc2: {layout: nhwc, precision: fp32}
  features.6.1.block.3.1: {layout: nchw, precision: fp32}
  features.6.2.block.0.1: {layout: nchw, precision: fp32, kernel: numba, fuse: true, norm_layout: nhwc}
  features.6.2.block.1.1: {layout: nchw, precision: fp32, kernel: numba, fuse: true, norm_layout: nhwc}
  features.6.2.block.2.fc1: {layout: nhwc, precision: fp32}
  features.6.2.block.2.fc2: {layout: nhwc, precision: fp32}
  features.6.2.block.3.1: {layout: nchw, precision: fp32}
  features.6.3.block.0.1: {layout: nchw, precision: fp32, kernel: numba, fuse: true, norm_layout: nhwc}
  features.6.3.block.1.1: {layout: nchw, precision: fp32, kernel: numba, fuse: true, norm_layout: nhwc}
  features.6.3.block.2.fc1: {layout: nhwc, precision: fp32}
  features.6.3.block.2.fc2: {layout: nhwc, precision: fp32}
  features.6.3.block.3.1: {layout: nchw, precision: fp32}
  features.7.0.block.0.1: {layout: nchw, precision: fp32, kernel: numba, fuse: true, norm_layout: nhwc}
  features.7.0.block.1.1: {layout: nhwc, precision: fp32, kernel: numba, fuse: true}
  features.7.0.block.2.fc1: {layout: nhwc, precision: fp32}
  features.7.0.block.2.fc2: {layout: nhwc, precision: fp32}
  features.7.0.block.3.1: {layout: nchw, precision: fp32}
  features.8.1: {layout: nchw, precision: fp32, kernel: numba, fuse: true, norm_layout: nhwc}

# Where it was measured.
environment:
  device: cpu
  device_name: AMD EPYC (family 25)
  torch: 2.14.1+cu130
  threads: 2
  flags:
    instructions: AVX2
    mkldnn.enabled: 'True'

# What was measured, before any edit. Times are in ms, intervals at 95%.
evidence:
  status: tuned
  gain_over_stock: {value: 4.382, low: 3.342, high: 5.746}
  gain_over_best_uniform: {value: 1.191, low: 1.073, high: 1.321}
  best_uniform: uniform nhwc fp32
  timings:
  - {name: stock, ms: {value: 1846.0, low: 1846.0, high: 1846.0}, samples: 0, abandoned: true}
  - {name: uniform nchw bf16, ms: {value: 1846.0, low: 1846.0, high: 1846.0}, samples: 0, abandoned: true}
  - {name: uniform nhwc bf16, ms: {value: 928.7, low: 928.7, high: 928.7}, samples: 0, abandoned: true}
  - {name: uniform nchw fp32, ms: {value: 586.8, low: 432.9, high: 795.4}, samples: 3, peak_mb: 468.14}
  - {name: uniform nhwc fp32, ms: {value: 498.2, low: 447.4, high: 554.8}, samples: 13, peak_mb: 468.14}
  - {name: recipe, ms: {value: 421.2, low: 387.5, high: 457.9}, samples: 13, peak_mb: 346.39}
  budget_seconds: 60.0
  tuning_seconds: 58.0
  trials: 8
  conversions:
    recipe: 28
  alternatives:
    features.0.0: {nchw fp32 stock: 3.75, nhwc fp32 stock: 4.85, nchw bf16 stock: 'slow: about 205 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 93.8 ms, far behind the best choice'}
    features.0.1: {nchw fp32 stock: 4.17, nhwc fp32 stock: 'inaccurate: output is off by 2.0e-04 at a mean of 100 deviations; the bound is 4.2e-05', nhwc fp32 numba: 2.22, nhwc fp32 numba fused: 2.49, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    features.1.0.block.0.0: {nchw fp32 stock: 6.86, nhwc fp32 stock: 5.39, nchw bf16 stock: 'slow: about 113 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 748 ms, far behind the best choice'}
    features.1.0.block.0.1: {nchw fp32 stock: 4.17, nhwc fp32 stock: 'inaccurate: output is off by 2.0e-04 at a mean of 100 deviations; the bound is 4.2e-05', nhwc fp32 numba: 2.22, nhwc fp32 numba fused: 2.49, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    features.1.0.block.1.fc1: {nchw fp32 stock: 0.634, nhwc fp32 stock: 0.566, nchw bf16 stock: 0.683, nhwc bf16 stock: 0.291}
    features.1.0.block.1.fc2: {nchw fp32 stock: 0.666, nhwc fp32 stock: 0.57, nchw bf16 stock: 0.483, nhwc bf16 stock: 0.311}
    features.1.0.block.2.0: {nchw fp32 stock: 4.04, nhwc fp32 stock: 2.49, nchw bf16 stock: 'slow: about 98.4 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 56.7 ms, far behind the best choice'}
    features.1.0.block.2.1: {nchw fp32 stock: 1.9, nhwc fp32 stock: 'inaccurate: output is off by 1.9e-04 at a mean of 100 deviations; the bound is 6.2e-05', nhwc fp32 numba: 0.882, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16'}
    features.2.0.block.0.0: {nchw fp32 stock: 12.5, nhwc fp32 stock: 8.91, nchw bf16 stock: 'slow: about 295 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 241 ms, far behind the best choice'}
    features.2.0.block.0.1: {nchw fp32 stock: 35.4, nhwc fp32 stock: 'inaccurate: output is off by 1.5e-04 at a mean of 100 deviations; the bound is 2.6e-05', nhwc fp32 numba: 9.75, nhwc fp32 numba fused: 8.87, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    features.2.0.block.1.0: {nchw fp32 stock: 13.6, nhwc fp32 stock: 8.5, nchw bf16 stock: 'slow: about 138 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 561 ms, far behind the best choice'}
    features.2.0.block.1.1: {nchw fp32 stock: 2.99, nhwc fp32 stock: 'inaccurate: output is off by 6.9e-05 at a mean of 100 deviations; the bound is 6.7e-05', nhwc fp32 numba: 1.49, nhwc fp32 numba fused: 1.87, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    features.2.0.block.2.fc1: {nchw fp32 stock: 0.71, nhwc fp32 stock: 0.604, nchw bf16 stock: 0.513, nhwc bf16 stock: 0.308}
    features.2.0.block.2.fc2: {nchw fp32 stock: 0.674, nhwc fp32 stock: 0.576, nchw bf16 stock: 0.527, nhwc bf16 stock: 0.391}
    features.2.0.block.3.0: {nchw fp32 stock: 4.14, nhwc fp32 stock: 2.63, nchw bf16 stock: 'slow: about 111 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 63.8 ms, far behind the best choice'}
    features.2.0.block.3.1: {nchw fp32 stock: 0.694, nhwc fp32 stock: 'inaccurate: output is off by 7.6e-05 at a mean of 100 deviations; the bound is 4.5e-05', nhwc fp32 numba: 0.416, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16'}
    features.2.1.block.0.0: {nchw fp32 stock: 5.02, nhwc fp32 stock: 3.84, nchw bf16 stock: 'slow: about 166 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 95.6 ms, far behind the best choice'}
    features.2.1.block.0.1: {nchw fp32 stock: 4.83, nhwc fp32 stock: 'inaccurate: output is off by 9.6e-05 at a mean of 100 deviations; the bound is 4.1e-05', nhwc fp32 numba: 2.39, nhwc fp32 numba fused: 3.04, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    features.2.1.block.1.0: {nchw fp32 stock: 7.61, nhwc fp32 stock: 6.2, nchw bf16 stock: 'slow: about 207 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 923 ms, far behind the best choice'}
    features.2.1.block.1.1: {nchw fp32 stock: 4.83, nhwc fp32 stock: 'inaccurate: output is off by 9.6e-05 at a mean of 100 deviations; the bound is 4.1e-05', nhwc fp32 numba: 2.39, nhwc fp32 numba fused: 3.04, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    features.2.1.block.2.fc1: {nchw fp32 stock: 0.678, nhwc fp32 stock: 0.603, nchw bf16 stock: 0.764, nhwc bf16 stock: 0.327}
    features.2.1.block.2.fc2: {nchw fp32 stock: 0.74, nhwc fp32 stock: 0.602, nchw bf16 stock: 0.817, nhwc bf16 stock: 0.452}
    features.2.1.block.3.0: {nchw fp32 stock: 6.0, nhwc fp32 stock: 5.15, nchw bf16 stock: 'slow: about 166 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 95.6 ms, far behind the best choice'}
    features.2.1.block.3.1: {nchw fp32 stock: 0.694, nhwc fp32 stock: 'inaccurate: output is off by 7.6e-05 at a mean of 100 deviations; the bound is 4.5e-05', nhwc fp32 numba: 0.416, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16'}
    features.3.0.block.0.0: {nchw fp32 stock: 5.02, nhwc fp32 stock: 3.84, nchw bf16 stock: 'slow: about 166 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 95.6 ms, far behind the best choice'}
    features.3.0.block.0.1: {nchw fp32 stock: 4.83, nhwc fp32 stock: 'inaccurate: output is off by 9.6e-05 at a mean of 100 deviations; the bound is 4.1e-05', nhwc fp32 numba: 2.39, nhwc fp32 numba fused: 3.04, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    features.3.0.block.1.0: {nchw fp32 stock: 23.8, nhwc fp32 stock: 9.75, nchw bf16 stock: 'slow: about 144 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 585 ms, far behind the best choice'}
    features.3.0.block.1.1: {nchw fp32 stock: 1.03, nhwc fp32 stock: 'inaccurate: weight gradient is off by 7.1e-05 at a mean of 100 deviations; the bound is 4.8e-05', nhwc fp32 numba: 0.517, nhwc fp32 numba fused: 0.728, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    features.3.0.block.2.fc1: {nchw fp32 stock: 0.678, nhwc fp32 stock: 0.603, nchw bf16 stock: 0.764, nhwc bf16 stock: 0.327}
    features.3.0.block.2.fc2: {nchw fp32 stock: 0.74, nhwc fp32 stock: 0.602, nchw bf16 stock: 0.817, nhwc bf16 stock: 0.452}
    features.3.0.block.3.0: {nchw fp32 stock: 2.87, nhwc fp32 stock: 2.61, nchw bf16 stock: 'slow: about 69.2 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 39.9 ms, far behind the best choice'}
    features.3.0.block.3.1: {nchw fp32 stock: 0.296, nhwc fp32 stock: 'inaccurate: output is off by 4.1e-05 at a mean of 100 deviations; the bound is 2.4e-05', nhwc fp32 numba: 0.241, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16'}
    features.3.1.block.0.0: {nchw fp32 stock: 3.04, nhwc fp32 stock: 2.63, nchw bf16 stock: 'slow: about 115 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 66.4 ms, far behind the best choice'}
    features.3.1.block.0.1: {nchw fp32 stock: 1.9, nhwc fp32 stock: 'inaccurate: output is off by 6.7e-05 at a mean of 100 deviations; the bound is 3.4e-05', nhwc fp32 numba: 0.737, nhwc fp32 numba fused: 1.17, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    features.3.1.block.1.0: {nchw fp32 stock: 22.0, nhwc fp32 stock: 9.25, nchw bf16 stock: 'slow: about 283 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 928 ms, far behind the best choice'}
    features.3.1.block.1.1: {nchw fp32 stock: 1.9, nhwc fp32 stock: 'inaccurate: output is off by 6.7e-05 at a mean of 100 deviations; the bound is 3.4e-05', nhwc fp32 numba: 0.737, nhwc fp32 numba fused: 1.17, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    features.3.1.block.2.fc1: {nchw fp32 stock: 0.721, nhwc fp32 stock: 0.616, nchw bf16 stock: 'slow: about 0.113 ms, far behind the best choice', nhwc bf16 stock: 0.391}
    features.3.1.block.2.fc2: {nchw fp32 stock: 0.71, nhwc fp32 stock: 0.62, nchw bf16 stock: 'slow: about 0.113 ms, far behind the best choice', nhwc bf16 stock: 0.567}
    features.3.1.block.3.0: {nchw fp32 stock: 3.38, nhwc fp32 stock: 3.19, nchw bf16 stock: 'slow: about 115 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 66.4 ms, far behind the best choice'}
    features.3.1.block.3.1: {nchw fp32 stock: 0.296, nhwc fp32 stock: 'inaccurate: output is off by 4.1e-05 at a mean of 100 deviations; the bound is 2.4e-05', nhwc fp32 numba: 0.241, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16'}
    features.4.0.block.0.0: {nchw fp32 stock: 3.04, nhwc fp32 stock: 2.63, nchw bf16 stock: 'slow: about 115 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 66.4 ms, far behind the best choice'}
    features.4.0.block.0.1: {nchw fp32 stock: 1.9, nhwc fp32 stock: 'inaccurate: output is off by 6.7e-05 at a mean of 100 deviations; the bound is 3.4e-05', nhwc fp32 numba: 0.737, nhwc fp32 numba fused: 1.17, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    features.4.0.block.1.0: {nchw fp32 stock: 2.91, nhwc fp32 stock: 1.09, nchw bf16 stock: 'slow: about 21.6 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 87.7 ms, far behind the best choice'}
    features.4.0.block.1.1: {nchw fp32 stock: 0.438, nhwc fp32 stock: 'inaccurate: output is off by 6.3e-05 at a mean of 100 deviations; the bound is 5.4e-05', nhwc fp32 numba: 0.312, nhwc fp32 numba fused: 0.37, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    features.4.0.block.2.fc1: {nchw fp32 stock: 0.721, nhwc fp32 stock: 0.616, nchw bf16 stock: 'slow: about 0.113 ms, far behind the best choice', nhwc bf16 stock: 0.391}
    features.4.0.block.2.fc2: {nchw fp32 stock: 0.71, nhwc fp32 stock: 0.62, nchw bf16 stock: 'slow: about 0.113 ms, far behind the best choice', nhwc bf16 stock: 0.567}
    features.4.0.block.3.0: {nchw fp32 stock: 2.12, nhwc fp32 stock: 2.76, nchw bf16 stock: 'slow: about 57.7 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 33.2 ms, far behind the best choice'}
    features.4.0.block.3.1: {nchw fp32 stock: 0.197, nhwc fp32 stock: 'inaccurate: input gradient is off by 1.2e-05 at a mean of 1000 deviations; the bound is 1.1e-05', nhwc fp32 numba: 0.19, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16'}
    features.4.1.block.0.0: {nchw fp32 stock: 2.89, nhwc fp32 stock: 2.77, nchw bf16 stock: 'slow: about 115 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 66.4 ms, far behind the best choice'}
    features.4.1.block.0.1: {nchw fp32 stock: 0.887, nhwc fp32 stock: 'inaccurate: weight gradient is off by 2.9e-05 at a mean of 100 deviations; the bound is 1.1e-05', nhwc fp32 numba: 0.423, nhwc fp32 numba fused: 0.653, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    features.4.1.block.1.0: {nchw fp32 stock: 2.5, nhwc fp32 stock: 1.31, nchw bf16 stock: 'slow: about 43.2 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 175 ms, far behind the best choice'}
    features.4.1.block.1.1: {nchw fp32 stock: 0.887, nhwc fp32 stock: 'inaccurate: weight gradient is off by 2.9e-05 at a mean of 100 deviations; the bound is 1.1e-05', nhwc fp32 numba: 0.423, nhwc fp32 numba fused: 0.653, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    features.4.1.block.2.fc1: {nchw fp32 stock: 0.829, nhwc fp32 stock: 0.733, nchw bf16 stock: 'slow: about 0.45 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 0.259 ms, far behind the best choice'}
    features.4.1.block.2.fc2: {nchw fp32 stock: 0.816, nhwc fp32 stock: 0.734, nchw bf16 stock: 'slow: about 0.45 ms, far behind the best choice', nhwc bf16 stock: 0.921}
    features.4.1.block.3.0: {nchw fp32 stock: 2.96, nhwc fp32 stock: 2.92, nchw bf16 stock: 'slow: about 115 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 66.4 ms, far behind the best choice'}
    features.4.1.block.3.1: {nchw fp32 stock: 0.197, nhwc fp32 stock: 'inaccurate: input gradient is off by 1.2e-05 at a mean of 1000 deviations; the bound is 1.1e-05', nhwc fp32 numba: 0.19, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16'}
    features.4.2.block.0.0: {nchw fp32 stock: 2.89, nhwc fp32 stock: 2.77, nchw bf16 stock: 'slow: about 115 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 66.4 ms, far behind the best choice'}
    features.4.2.block.0.1: {nchw fp32 stock: 0.887, nhwc fp32 stock: 'inaccurate: weight gradient is off by 2.9e-05 at a mean of 100 deviations; the bound is 1.1e-05', nhwc fp32 numba: 0.423, nhwc fp32 numba fused: 0.653, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    features.4.2.block.1.0: {nchw fp32 stock: 2.5, nhwc fp32 stock: 1.31, nchw bf16 stock: 'slow: about 43.2 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 175 ms, far behind the best choice'}
    features.4.2.block.1.1: {nchw fp32 stock: 0.887, nhwc fp32 stock: 'inaccurate: weight gradient is off by 2.9e-05 at a mean of 100 deviations; the bound is 1.1e-05', nhwc fp32 numba: 0.423, nhwc fp32 numba fused: 0.653, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    features.4.2.block.2.fc1: {nchw fp32 stock: 0.829, nhwc fp32 stock: 0.733, nchw bf16 stock: 'slow: about 0.45 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 0.259 ms, far behind the best choice'}
    features.4.2.block.2.fc2: {nchw fp32 stock: 0.816, nhwc fp32 stock: 0.734, nchw bf16 stock: 'slow: about 0.45 ms, far behind the best choice', nhwc bf16 stock: 0.921}
    features.4.2.block.3.0: {nchw fp32 stock: 2.96, nhwc fp32 stock: 2.92, nchw bf16 stock: 'slow: about 115 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 66.4 ms, far behind the best choice'}
    features.4.2.block.3.1: {nchw fp32 stock: 0.197, nhwc fp32 stock: 'inaccurate: input gradient is off by 1.2e-05 at a mean of 1000 deviations; the bound is 1.1e-05', nhwc fp32 numba: 0.19, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16'}
    features.5.0.block.0.0: {nchw fp32 stock: 2.89, nhwc fp32 stock: 2.77, nchw bf16 stock: 'slow: about 115 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 66.4 ms, far behind the best choice'}
    features.5.0.block.0.1: {nchw fp32 stock: 0.887, nhwc fp32 stock: 'inaccurate: weight gradient is off by 2.9e-05 at a mean of 100 deviations; the bound is 1.1e-05', nhwc fp32 numba: 0.423, nhwc fp32 numba fused: 0.653, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    features.5.0.block.1.0: {nchw fp32 stock: 18.0, nhwc fp32 stock: 6.05, nchw bf16 stock: 'slow: about 120 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 487 ms, far behind the best choice'}
    features.5.0.block.1.1: {nchw fp32 stock: 0.887, nhwc fp32 stock: 'inaccurate: weight gradient is off by 2.9e-05 at a mean of 100 deviations; the bound is 1.1e-05', nhwc fp32 numba: 0.423, nhwc fp32 numba fused: 0.653, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    features.5.0.block.2.fc1: {nchw fp32 stock: 0.829, nhwc fp32 stock: 0.733, nchw bf16 stock: 'slow: about 0.45 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 0.259 ms, far behind the best choice'}
    features.5.0.block.2.fc2: {nchw fp32 stock: 0.816, nhwc fp32 stock: 0.734, nchw bf16 stock: 'slow: about 0.45 ms, far behind the best choice', nhwc bf16 stock: 0.921}
    features.5.0.block.3.0: {nchw fp32 stock: 3.81, nhwc fp32 stock: 3.8, nchw bf16 stock: 'slow: about 161 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 93 ms, far behind the best choice'}
    features.5.0.block.3.1: {nchw fp32 stock: 0.234, nhwc fp32 stock: 'inaccurate: input gradient is off by 1.0e-05 at a mean of 1000 deviations; the bound is 6.8e-06', nhwc fp32 numba: 0.211, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16'}
    features.5.1.block.0.0: {nchw fp32 stock: 4.94, nhwc fp32 stock: 5.15, nchw bf16 stock: 'slow: about 226 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 130 ms, far behind the best choice'}
    features.5.1.block.0.1: {nchw fp32 stock: 1.23, nhwc fp32 stock: 'inaccurate: weight gradient is off by 2.9e-05 at a mean of 100 deviations; the bound is 1.6e-05', nhwc fp32 numba: 0.605, nhwc fp32 numba fused: 0.841, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    features.5.1.block.1.0: {nchw fp32 stock: 25.2, nhwc fp32 stock: 7.84, nchw bf16 stock: 'slow: about 168 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 682 ms, far behind the best choice'}
    features.5.1.block.1.1: {nchw fp32 stock: 1.23, nhwc fp32 stock: 'inaccurate: weight gradient is off by 2.9e-05 at a mean of 100 deviations; the bound is 1.6e-05', nhwc fp32 numba: 0.605, nhwc fp32 numba fused: 0.841, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    features.5.1.block.2.fc1: {nchw fp32 stock: 0.916, nhwc fp32 stock: 0.787, nchw bf16 stock: 'slow: about 0.883 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 0.509 ms, far behind the best choice'}
    features.5.1.block.2.fc2: {nchw fp32 stock: 0.886, nhwc fp32 stock: 0.815, nchw bf16 stock: 'slow: about 0.883 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 0.509 ms, far behind the best choice'}
    features.5.1.block.3.0: {nchw fp32 stock: 4.92, nhwc fp32 stock: 5.18, nchw bf16 stock: 'slow: about 226 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 130 ms, far behind the best choice'}
    features.5.1.block.3.1: {nchw fp32 stock: 0.234, nhwc fp32 stock: 'inaccurate: input gradient is off by 1.0e-05 at a mean of 1000 deviations; the bound is 6.8e-06', nhwc fp32 numba: 0.211, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16'}
    features.5.2.block.0.0: {nchw fp32 stock: 4.94, nhwc fp32 stock: 5.15, nchw bf16 stock: 'slow: about 226 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 130 ms, far behind the best choice'}
    features.5.2.block.0.1: {nchw fp32 stock: 1.23, nhwc fp32 stock: 'inaccurate: weight gradient is off by 2.9e-05 at a mean of 100 deviations; the bound is 1.6e-05', nhwc fp32 numba: 0.605, nhwc fp32 numba fused: 0.841, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    features.5.2.block.1.0: {nchw fp32 stock: 25.2, nhwc fp32 stock: 7.84, nchw bf16 stock: 'slow: about 168 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 682 ms, far behind the best choice'}
    features.5.2.block.1.1: {nchw fp32 stock: 1.23, nhwc fp32 stock: 'inaccurate: weight gradient is off by 2.9e-05 at a mean of 100 deviations; the bound is 1.6e-05', nhwc fp32 numba: 0.605, nhwc fp32 numba fused: 0.841, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    features.5.2.block.2.fc1: {nchw fp32 stock: 0.916, nhwc fp32 stock: 0.787, nchw bf16 stock: 'slow: about 0.883 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 0.509 ms, far behind the best choice'}
    features.5.2.block.2.fc2: {nchw fp32 stock: 0.886, nhwc fp32 stock: 0.815, nchw bf16 stock: 'slow: about 0.883 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 0.509 ms, far behind the best choice'}
    features.5.2.block.3.0: {nchw fp32 stock: 4.92, nhwc fp32 stock: 5.18, nchw bf16 stock: 'slow: about 226 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 130 ms, far behind the best choice'}
    features.5.2.block.3.1: {nchw fp32 stock: 0.234, nhwc fp32 stock: 'inaccurate: input gradient is off by 1.0e-05 at a mean of 1000 deviations; the bound is 6.8e-06', nhwc fp32 numba: 0.211, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16'}
    features.6.0.block.0.0: {nchw fp32 stock: 4.94, nhwc fp32 stock: 5.15, nchw bf16 stock: 'slow: about 226 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 130 ms, far behind the best choice'}
    features.6.0.block.0.1: {nchw fp32 stock: 1.23, nhwc fp32 stock: 'inaccurate: weight gradient is off by 2.9e-05 at a mean of 100 deviations; the bound is 1.6e-05', nhwc fp32 numba: 0.605, nhwc fp32 numba fused: 0.841, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    features.6.0.block.1.0: {nchw fp32 stock: 14.6, nhwc fp32 stock: 3.79, nchw bf16 stock: 'slow: about 42 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 171 ms, far behind the best choice'}
    features.6.0.block.1.1: {nchw fp32 stock: 0.35, nhwc fp32 stock: 0.208, nhwc fp32 numba: 0.256, nhwc fp32 numba fused: 0.331, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    features.6.0.block.2.fc1: {nchw fp32 stock: 0.916, nhwc fp32 stock: 0.787, nchw bf16 stock: 'slow: about 0.883 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 0.509 ms, far behind the best choice'}
    features.6.0.block.2.fc2: {nchw fp32 stock: 0.886, nhwc fp32 stock: 0.815, nchw bf16 stock: 'slow: about 0.883 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 0.509 ms, far behind the best choice'}
    features.6.0.block.3.0: {nchw fp32 stock: 2.61, nhwc fp32 stock: 2.78, nchw bf16 stock: 'slow: about 96.9 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 55.8 ms, far behind the best choice'}
    features.6.0.block.3.1: {nchw fp32 stock: 0.146, nhwc fp32 stock: 'inaccurate: input gradient is off by 1.4e-05 at a mean of 1000 deviations; the bound is 6.9e-06', nhwc fp32 numba: 0.168, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16'}
    features.6.1.block.0.0: {nchw fp32 stock: 4.04, nhwc fp32 stock: 4.46, nchw bf16 stock: 'slow: about 166 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 95.6 ms, far behind the best choice'}
    features.6.1.block.0.1: {nchw fp32 stock: 0.597, nhwc fp32 stock: 0.332, nhwc fp32 numba: 0.355, nhwc fp32 numba fused: 0.472, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    features.6.1.block.1.0: {nchw fp32 stock: 19.8, nhwc fp32 stock: 22.0, nchw bf16 stock: 'slow: about 72 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 292 ms, far behind the best choice'}
    features.6.1.block.1.1: {nchw fp32 stock: 0.597, nhwc fp32 stock: 0.332, nhwc fp32 numba: 0.355, nhwc fp32 numba fused: 0.472, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    features.6.1.block.2.fc1: {nchw fp32 stock: 1.17, nhwc fp32 stock: 0.955, nchw bf16 stock: 'slow: about 2.59 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 1.49 ms, far behind the best choice'}
    features.6.1.block.2.fc2: {nchw fp32 stock: 1.03, nhwc fp32 stock: 0.994, nchw bf16 stock: 'slow: about 2.59 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 1.49 ms, far behind the best choice'}
    features.6.1.block.3.0: {nchw fp32 stock: 4.08, nhwc fp32 stock: 4.47, nchw bf16 stock: 'slow: about 166 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 95.6 ms, far behind the best choice'}
    features.6.1.block.3.1: {nchw fp32 stock: 0.146, nhwc fp32 stock: 'inaccurate: input gradient is off by 1.4e-05 at a mean of 1000 deviations; the bound is 6.9e-06', nhwc fp32 numba: 0.168, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16'}
    features.6.2.block.0.0: {nchw fp32 stock: 4.04, nhwc fp32 stock: 4.46, nchw bf16 stock: 'slow: about 166 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 95.6 ms, far behind the best choice'}
    features.6.2.block.0.1: {nchw fp32 stock: 0.597, nhwc fp32 stock: 0.332, nhwc fp32 numba: 0.355, nhwc fp32 numba fused: 0.472, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    features.6.2.block.1.0: {nchw fp32 stock: 19.8, nhwc fp32 stock: 22.0, nchw bf16 stock: 'slow: about 72 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 292 ms, far behind the best choice'}
    features.6.2.block.1.1: {nchw fp32 stock: 0.597, nhwc fp32 stock: 0.332, nhwc fp32 numba: 0.355, nhwc fp32 numba fused: 0.472, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    features.6.2.block.2.fc1: {nchw fp32 stock: 1.17, nhwc fp32 stock: 0.955, nchw bf16 stock: 'slow: about 2.59 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 1.49 ms, far behind the best choice'}
    features.6.2.block.2.fc2: {nchw fp32 stock: 1.03, nhwc fp32 stock: 0.994, nchw bf16 stock: 'slow: about 2.59 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 1.49 ms, far behind the best choice'}
    features.6.2.block.3.0: {nchw fp32 stock: 4.08, nhwc fp32 stock: 4.47, nchw bf16 stock: 'slow: about 166 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 95.6 ms, far behind the best choice'}
    features.6.2.block.3.1: {nchw fp32 stock: 0.146, nhwc fp32 stock: 'inaccurate: input gradient is off by 1.4e-05 at a mean of 1000 deviations; the bound is 6.9e-06', nhwc fp32 numba: 0.168, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16'}
    features.6.3.block.0.0: {nchw fp32 stock: 4.04, nhwc fp32 stock: 4.46, nchw bf16 stock: 'slow: about 166 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 95.6 ms, far behind the best choice'}
    features.6.3.block.0.1: {nchw fp32 stock: 0.597, nhwc fp32 stock: 0.332, nhwc fp32 numba: 0.355, nhwc fp32 numba fused: 0.472, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    features.6.3.block.1.0: {nchw fp32 stock: 19.8, nhwc fp32 stock: 22.0, nchw bf16 stock: 'slow: about 72 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 292 ms, far behind the best choice'}
    features.6.3.block.1.1: {nchw fp32 stock: 0.597, nhwc fp32 stock: 0.332, nhwc fp32 numba: 0.355, nhwc fp32 numba fused: 0.472, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    features.6.3.block.2.fc1: {nchw fp32 stock: 1.17, nhwc fp32 stock: 0.955, nchw bf16 stock: 'slow: about 2.59 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 1.49 ms, far behind the best choice'}
    features.6.3.block.2.fc2: {nchw fp32 stock: 1.03, nhwc fp32 stock: 0.994, nchw bf16 stock: 'slow: about 2.59 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 1.49 ms, far behind the best choice'}
    features.6.3.block.3.0: {nchw fp32 stock: 4.08, nhwc fp32 stock: 4.47, nchw bf16 stock: 'slow: about 166 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 95.6 ms, far behind the best choice'}
    features.6.3.block.3.1: {nchw fp32 stock: 0.146, nhwc fp32 stock: 'inaccurate: input gradient is off by 1.4e-05 at a mean of 1000 deviations; the bound is 6.9e-06', nhwc fp32 numba: 0.168, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16'}
    features.7.0.block.0.0: {nchw fp32 stock: 4.04, nhwc fp32 stock: 4.46, nchw bf16 stock: 'slow: about 166 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 95.6 ms, far behind the best choice'}
    features.7.0.block.0.1: {nchw fp32 stock: 0.597, nhwc fp32 stock: 0.332, nhwc fp32 numba: 0.355, nhwc fp32 numba fused: 0.472, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    features.7.0.block.1.0: {nchw fp32 stock: 2.08, nhwc fp32 stock: 1.09, nchw bf16 stock: 'slow: about 25.9 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 105 ms, far behind the best choice'}
    features.7.0.block.1.1: {nchw fp32 stock: 0.597, nhwc fp32 stock: 0.332, nhwc fp32 numba: 0.355, nhwc fp32 numba fused: 0.472, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    features.7.0.block.2.fc1: {nchw fp32 stock: 1.17, nhwc fp32 stock: 0.955, nchw bf16 stock: 'slow: about 2.59 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 1.49 ms, far behind the best choice'}
    features.7.0.block.2.fc2: {nchw fp32 stock: 1.03, nhwc fp32 stock: 0.994, nchw bf16 stock: 'slow: about 2.59 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 1.49 ms, far behind the best choice'}
    features.7.0.block.3.0: {nchw fp32 stock: 6.14, nhwc fp32 stock: 7.56, nchw bf16 stock: 'slow: about 235 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 127 ms, far behind the best choice'}
    features.7.0.block.3.1: {nchw fp32 stock: 0.199, nhwc fp32 stock: 0.152, nhwc fp32 numba: 0.195, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16'}
    features.8.0: {nchw fp32 stock: 7.83, nhwc fp32 stock: 8.86, nchw bf16 stock: 'slow: about 321 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 177 ms, far behind the best choice'}
    features.8.1: {nchw fp32 stock: 0.65, nhwc fp32 stock: 'inaccurate: weight gradient is off by 2.0e-04 at a mean of 1000 deviations; the bound is 1.5e-04', nhwc fp32 numba: 0.437, nhwc fp32 numba fused: 0.514, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}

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
  - {module: '', training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], weights: fp32, inputs: [16x3x128x128]}
  - {module: features, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], weights: fp32, inputs: [16x3x128x128], inner: true}
  - {module: features.0, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], weights: fp32, inputs: [16x3x128x128], inner: true}
  - {module: features.1, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], weights: fp32, inputs: [16x32x64x64], inner: true}
  - {module: features.2, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], weights: fp32, inputs: [16x16x64x64], inner: true}
  - {module: features.3, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], weights: fp32, inputs: [16x24x32x32], inner: true}
  - {module: features.4, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], weights: fp32, inputs: [16x40x16x16], inner: true}
  - {module: features.5, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], weights: fp32, inputs: [16x80x8x8], inner: true}
  - {module: features.6, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], weights: fp32, inputs: [16x112x8x8], inner: true}
  - {module: features.7, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], weights: fp32, inputs: [16x192x4x4], inner: true}
  - {module: features.8, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], weights: fp32, inputs: [16x320x4x4], inner: true}
  boundaries:
  - {module: avgpool, side: output, forms: [nchw bf16], restores: [precision], regions: [105], autocast: bf16, reason: flatten needs it}

# Shows that the file is whole.
end: true
