# An autotune recipe. `autotune show FILE` explains it.
format: 1
model: SegResNet
precision: bf16-mixed
convert_weights: true

# Yours to edit. A site is a norm with its convolution; delete its line to run it stock.
# layout: nchw or nhwc. precision: fp32, bf16 or fp16.
# Optional: kernel, conv_kernel, fuse, norm_layout, norm_precision.
sites:
  down_layers.0.1.norm1: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  down_layers.0.1.norm2: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  down_layers.0.1.conv2.conv: {layout: nhwc, precision: bf16}
  down_layers.1.1.norm1: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  down_layers.1.1.norm2: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  down_layers.1.1.conv2.conv: {layout: nhwc, precision: bf16}
  down_layers.1.2.norm1: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  down_layers.1.2.norm2: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  down_layers.1.2.conv2.conv: {layout: nhwc, precision: bf16}
  down_layers.2.1.norm1: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  down_layers.2.1.norm2: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  down_layers.2.1.conv2.conv: {layout: nhwc, precision: bf16}
  down_layers.2.2.norm1: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  down_layers.2.2.norm2: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  down_layers.2.2.conv2.conv: {layout: nhwc, precision: bf16}
  down_layers.3.1.norm1: {layout: nhwc, precision: bf16, norm_layout: nchw}
  down_layers.3.1.norm2: {layout: nchw, precision: bf16}
  down_layers.3.1.conv2.conv: {layout: nchw, precision: bf16}
  down_layers.3.2.norm1: {layout: nchw, precision: bf16}
  down_layers.3.2.norm2: {layout: nchw, precision: bf16}
  down_layers.3.2.conv2.conv: {layout: nchw, precision: bf16}
  down_layers.3.3.norm1: {layout: nchw, precision: bf16}
  down_layers.3.3.norm2: {layout: nchw, precision: bf16}
  down_layers.3.3.conv2.conv: {layout: nchw, precision: bf16}
  down_layers.3.4.norm1: {layout: nchw, precision: bf16}
  down_layers.3.4.norm2: {layout: nchw, precision: bf16}
  down_layers.3.4.conv2.conv: {layout: nchw, precision: bf16}
  up_samples.0.0.conv: {layout: nhwc, precision: bf16}
  up_layers.0.0.norm1: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  up_layers.0.0.norm2: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  up_layers.0.0.conv2.conv: {layout: nhwc, precision: bf16}
  up_samples.1.0.conv: {layout: nhwc, precision: bf16}
  up_layers.1.0.norm1: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  up_layers.1.0.norm2: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  up_layers.1.0.conv2.conv: {layout: nhwc, precision: bf16}
  up_samples.2.0.conv: {layout: nhwc, precision: bf16}
  up_layers.2.0.norm1: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  up_layers.2.0.norm2: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  up_layers.2.0.conv2.conv: {layout: nhwc, precision: bf16}
  conv_final.0: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  conv_final.2.conv: {layout: nhwc, precision: bf16}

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
  gain_over_stock: {value: 1.245, low: 1.21, high: 1.281}
  gain_over_best_uniform: {value: 1.245, low: 1.21, high: 1.281}
  best_uniform: uniform nchw bf16
  timings:
  - {name: stock, ms: {value: 231.8, low: 223.2, high: 240.8}, samples: 24, peak_mb: 87.91}
  - {name: uniform nchw bf16, ms: {value: 231.8, low: 223.2, high: 240.8}, samples: 24, peak_mb: 87.91}
  - {name: uniform nhwc bf16, ms: {value: 277.8, low: 252.4, high: 305.8}, samples: 4, peak_mb: 87.91}
  - {name: uniform nchw fp32, ms: {value: 433.5, low: 433.5, high: 433.5}, samples: 0, abandoned: true}
  - {name: uniform nhwc fp32, ms: {value: 425.2, low: 425.2, high: 425.2}, samples: 0, abandoned: true}
  - {name: recipe, ms: {value: 187.6, low: 182.0, high: 193.3}, samples: 24, peak_mb: 85.17}
  budget_seconds: 60.0
  tuning_seconds: 58.3
  trials: 14
  conversions:
    stock: 0
    recipe: 4
  alternatives:
    convInit.conv: {nchw fp32 stock: 'slow: about 13.4 ms, far behind the best choice', nhwc fp32 stock: 'slow: about 11.5 ms, far behind the best choice', nchw bf16 stock: 2.24, nhwc bf16 stock: 1.23}
    down_layers.0.1.norm1: {nchw fp32 stock: 1.06, nhwc fp32 stock: 'slow: about 7.12 ms, far behind the best choice', nhwc fp32 numba: 1.24, nhwc fp32 numba fused: 1.44, nchw bf16 stock: 0.84, nhwc bf16 stock: 'slow: about 17.4 ms, far behind the best choice', nhwc bf16 numba: 0.678, nhwc bf16 numba fused: 0.777}
    down_layers.0.1.conv1.conv: {nchw fp32 stock: 42.0, nhwc fp32 stock: 'slow: about 427 ms, far behind the best choice', nchw bf16 stock: 18.2, nhwc bf16 stock: 13.7}
    down_layers.0.1.norm2: {nchw fp32 stock: 1.06, nhwc fp32 stock: 'slow: about 7.12 ms, far behind the best choice', nhwc fp32 numba: 1.24, nhwc fp32 numba fused: 1.44, nchw bf16 stock: 0.84, nhwc bf16 stock: 'slow: about 17.4 ms, far behind the best choice', nhwc bf16 numba: 0.678, nhwc bf16 numba fused: 0.777}
    down_layers.0.1.conv2.conv: {nchw fp32 stock: 42.0, nhwc fp32 stock: 'slow: about 427 ms, far behind the best choice', nchw bf16 stock: 18.2, nhwc bf16 stock: 13.7}
    down_layers.1.0.conv: {nchw fp32 stock: 12.9, nhwc fp32 stock: 8.19, nchw bf16 stock: 7.24, nhwc bf16 stock: 5.23}
    down_layers.1.1.norm1: {nchw fp32 stock: 0.284, nhwc fp32 stock: 'inaccurate: output is off by 2.6e-03 at a mean of 100 deviations; the bound is 7.8e-05', nhwc fp32 numba: 0.332, nhwc fp32 numba fused: 0.333, nchw bf16 stock: 0.255, nhwc bf16 stock: 'slow: about 2.31 ms, far behind the best choice', nhwc bf16 numba: 0.312, nhwc bf16 numba fused: 0.316}
    down_layers.1.1.conv1.conv: {nchw fp32 stock: 'slow: about 124 ms, far behind the best choice', nhwc fp32 stock: 'slow: about 96.4 ms, far behind the best choice', nchw bf16 stock: 6.87, nhwc bf16 stock: 6.06}
    down_layers.1.1.norm2: {nchw fp32 stock: 0.284, nhwc fp32 stock: 'inaccurate: output is off by 2.6e-03 at a mean of 100 deviations; the bound is 7.8e-05', nhwc fp32 numba: 0.332, nhwc fp32 numba fused: 0.333, nchw bf16 stock: 0.255, nhwc bf16 stock: 'slow: about 2.31 ms, far behind the best choice', nhwc bf16 numba: 0.312, nhwc bf16 numba fused: 0.316}
    down_layers.1.1.conv2.conv: {nchw fp32 stock: 'slow: about 124 ms, far behind the best choice', nhwc fp32 stock: 'slow: about 96.4 ms, far behind the best choice', nchw bf16 stock: 6.87, nhwc bf16 stock: 6.06}
    down_layers.1.2.norm1: {nchw fp32 stock: 0.284, nhwc fp32 stock: 'inaccurate: output is off by 2.6e-03 at a mean of 100 deviations; the bound is 7.8e-05', nhwc fp32 numba: 0.332, nhwc fp32 numba fused: 0.333, nchw bf16 stock: 0.255, nhwc bf16 stock: 'slow: about 2.31 ms, far behind the best choice', nhwc bf16 numba: 0.312, nhwc bf16 numba fused: 0.316}
    down_layers.1.2.conv1.conv: {nchw fp32 stock: 'slow: about 124 ms, far behind the best choice', nhwc fp32 stock: 'slow: about 96.4 ms, far behind the best choice', nchw bf16 stock: 6.87, nhwc bf16 stock: 6.06}
    down_layers.1.2.norm2: {nchw fp32 stock: 0.284, nhwc fp32 stock: 'inaccurate: output is off by 2.6e-03 at a mean of 100 deviations; the bound is 7.8e-05', nhwc fp32 numba: 0.332, nhwc fp32 numba fused: 0.333, nchw bf16 stock: 0.255, nhwc bf16 stock: 'slow: about 2.31 ms, far behind the best choice', nhwc bf16 numba: 0.312, nhwc bf16 numba fused: 0.316}
    down_layers.1.2.conv2.conv: {nchw fp32 stock: 'slow: about 124 ms, far behind the best choice', nhwc fp32 stock: 'slow: about 96.4 ms, far behind the best choice', nchw bf16 stock: 6.87, nhwc bf16 stock: 6.06}
    down_layers.2.0.conv: {nchw fp32 stock: 9.82, nhwc fp32 stock: 11.0, nchw bf16 stock: 3.05, nhwc bf16 stock: 2.57}
    down_layers.2.1.norm1: {nchw fp32 stock: 0.128, nhwc fp32 stock: 'inaccurate: output is off by 2.7e-03 at a mean of 100 deviations; the bound is 2.8e-05', nhwc fp32 numba: 0.2, nhwc fp32 numba fused: 0.186, nchw bf16 stock: 0.104, nhwc bf16 stock: 'inaccurate: output is off by 3.7e-02 at a mean of 100 deviations; the bound is 2.0e-02', nhwc bf16 numba: 0.139, nhwc bf16 numba fused: 0.136}
    down_layers.2.1.conv1.conv: {nchw fp32 stock: 'slow: about 19.3 ms, far behind the best choice', nhwc fp32 stock: 17.2, nchw bf16 stock: 3.83, nhwc bf16 stock: 3.48}
    down_layers.2.1.norm2: {nchw fp32 stock: 0.128, nhwc fp32 stock: 'inaccurate: output is off by 2.7e-03 at a mean of 100 deviations; the bound is 2.8e-05', nhwc fp32 numba: 0.2, nhwc fp32 numba fused: 0.186, nchw bf16 stock: 0.104, nhwc bf16 stock: 'inaccurate: output is off by 3.7e-02 at a mean of 100 deviations; the bound is 2.0e-02', nhwc bf16 numba: 0.139, nhwc bf16 numba fused: 0.136}
    down_layers.2.1.conv2.conv: {nchw fp32 stock: 'slow: about 19.3 ms, far behind the best choice', nhwc fp32 stock: 17.2, nchw bf16 stock: 3.83, nhwc bf16 stock: 3.48}
    down_layers.2.2.norm1: {nchw fp32 stock: 0.128, nhwc fp32 stock: 'inaccurate: output is off by 2.7e-03 at a mean of 100 deviations; the bound is 2.8e-05', nhwc fp32 numba: 0.2, nhwc fp32 numba fused: 0.186, nchw bf16 stock: 0.104, nhwc bf16 stock: 'inaccurate: output is off by 3.7e-02 at a mean of 100 deviations; the bound is 2.0e-02', nhwc bf16 numba: 0.139, nhwc bf16 numba fused: 0.136}
    down_layers.2.2.conv1.conv: {nchw fp32 stock: 'slow: about 19.3 ms, far behind the best choice', nhwc fp32 stock: 17.2, nchw bf16 stock: 3.83, nhwc bf16 stock: 3.48}
    down_layers.2.2.norm2: {nchw fp32 stock: 0.128, nhwc fp32 stock: 'inaccurate: output is off by 2.7e-03 at a mean of 100 deviations; the bound is 2.8e-05', nhwc fp32 numba: 0.2, nhwc fp32 numba fused: 0.186, nchw bf16 stock: 0.104, nhwc bf16 stock: 'inaccurate: output is off by 3.7e-02 at a mean of 100 deviations; the bound is 2.0e-02', nhwc bf16 numba: 0.139, nhwc bf16 numba fused: 0.136}
    down_layers.2.2.conv2.conv: {nchw fp32 stock: 'slow: about 19.3 ms, far behind the best choice', nhwc fp32 stock: 17.2, nchw bf16 stock: 3.83, nhwc bf16 stock: 3.48}
    down_layers.3.0.conv: {nchw fp32 stock: 4.03, nhwc fp32 stock: 3.75, nchw bf16 stock: 1.61, nhwc bf16 stock: 1.49}
    down_layers.3.1.norm1: {nchw fp32 stock: 0.0806, nhwc fp32 stock: 'inaccurate: output is off by 2.1e-03 at a mean of 100 deviations; the bound is 5.3e-05', nhwc fp32 numba: 0.126, nhwc fp32 numba fused: 0.13, nchw bf16 stock: 0.0625, nhwc bf16 stock: 'inaccurate: output is off by 2.7e-01 at a mean of 1000 deviations; the bound is 2.0e-02', nhwc bf16 numba: 0.0818, nhwc bf16 numba fused: 0.135}
    down_layers.3.1.conv1.conv: {nchw fp32 stock: 7.71, nhwc fp32 stock: 8.15, nchw bf16 stock: 2.15, nhwc bf16 stock: 2.27}
    down_layers.3.1.norm2: {nchw fp32 stock: 0.0806, nhwc fp32 stock: 'inaccurate: output is off by 2.1e-03 at a mean of 100 deviations; the bound is 5.3e-05', nhwc fp32 numba: 0.126, nhwc fp32 numba fused: 0.13, nchw bf16 stock: 0.0625, nhwc bf16 stock: 'inaccurate: output is off by 2.7e-01 at a mean of 1000 deviations; the bound is 2.0e-02', nhwc bf16 numba: 0.0818, nhwc bf16 numba fused: 0.135}
    down_layers.3.1.conv2.conv: {nchw fp32 stock: 7.71, nhwc fp32 stock: 8.15, nchw bf16 stock: 2.15, nhwc bf16 stock: 2.27}
    down_layers.3.2.norm1: {nchw fp32 stock: 0.0806, nhwc fp32 stock: 'inaccurate: output is off by 2.1e-03 at a mean of 100 deviations; the bound is 5.3e-05', nhwc fp32 numba: 0.126, nhwc fp32 numba fused: 0.13, nchw bf16 stock: 0.0625, nhwc bf16 stock: 'inaccurate: output is off by 2.7e-01 at a mean of 1000 deviations; the bound is 2.0e-02', nhwc bf16 numba: 0.0818, nhwc bf16 numba fused: 0.135}
    down_layers.3.2.conv1.conv: {nchw fp32 stock: 7.71, nhwc fp32 stock: 8.15, nchw bf16 stock: 2.15, nhwc bf16 stock: 2.27}
    down_layers.3.2.norm2: {nchw fp32 stock: 0.0806, nhwc fp32 stock: 'inaccurate: output is off by 2.1e-03 at a mean of 100 deviations; the bound is 5.3e-05', nhwc fp32 numba: 0.126, nhwc fp32 numba fused: 0.13, nchw bf16 stock: 0.0625, nhwc bf16 stock: 'inaccurate: output is off by 2.7e-01 at a mean of 1000 deviations; the bound is 2.0e-02', nhwc bf16 numba: 0.0818, nhwc bf16 numba fused: 0.135}
    down_layers.3.2.conv2.conv: {nchw fp32 stock: 7.71, nhwc fp32 stock: 8.15, nchw bf16 stock: 2.15, nhwc bf16 stock: 2.27}
    down_layers.3.3.norm1: {nchw fp32 stock: 0.0806, nhwc fp32 stock: 'inaccurate: output is off by 2.1e-03 at a mean of 100 deviations; the bound is 5.3e-05', nhwc fp32 numba: 0.126, nhwc fp32 numba fused: 0.13, nchw bf16 stock: 0.0625, nhwc bf16 stock: 'inaccurate: output is off by 2.7e-01 at a mean of 1000 deviations; the bound is 2.0e-02', nhwc bf16 numba: 0.0818, nhwc bf16 numba fused: 0.135}
    down_layers.3.3.conv1.conv: {nchw fp32 stock: 7.71, nhwc fp32 stock: 8.15, nchw bf16 stock: 2.15, nhwc bf16 stock: 2.27}
    down_layers.3.3.norm2: {nchw fp32 stock: 0.0806, nhwc fp32 stock: 'inaccurate: output is off by 2.1e-03 at a mean of 100 deviations; the bound is 5.3e-05', nhwc fp32 numba: 0.126, nhwc fp32 numba fused: 0.13, nchw bf16 stock: 0.0625, nhwc bf16 stock: 'inaccurate: output is off by 2.7e-01 at a mean of 1000 deviations; the bound is 2.0e-02', nhwc bf16 numba: 0.0818, nhwc bf16 numba fused: 0.135}
    down_layers.3.3.conv2.conv: {nchw fp32 stock: 7.71, nhwc fp32 stock: 8.15, nchw bf16 stock: 2.15, nhwc bf16 stock: 2.27}
    down_layers.3.4.norm1: {nchw fp32 stock: 0.0806, nhwc fp32 stock: 'inaccurate: output is off by 2.1e-03 at a mean of 100 deviations; the bound is 5.3e-05', nhwc fp32 numba: 0.126, nhwc fp32 numba fused: 0.13, nchw bf16 stock: 0.0625, nhwc bf16 stock: 'inaccurate: output is off by 2.7e-01 at a mean of 1000 deviations; the bound is 2.0e-02', nhwc bf16 numba: 0.0818, nhwc bf16 numba fused: 0.135}
    down_layers.3.4.conv1.conv: {nchw fp32 stock: 7.71, nhwc fp32 stock: 8.15, nchw bf16 stock: 2.15, nhwc bf16 stock: 2.27}
    down_layers.3.4.norm2: {nchw fp32 stock: 0.0806, nhwc fp32 stock: 'inaccurate: output is off by 2.1e-03 at a mean of 100 deviations; the bound is 5.3e-05', nhwc fp32 numba: 0.126, nhwc fp32 numba fused: 0.13, nchw bf16 stock: 0.0625, nhwc bf16 stock: 'inaccurate: output is off by 2.7e-01 at a mean of 1000 deviations; the bound is 2.0e-02', nhwc bf16 numba: 0.0818, nhwc bf16 numba fused: 0.135}
    down_layers.3.4.conv2.conv: {nchw fp32 stock: 7.71, nhwc fp32 stock: 8.15, nchw bf16 stock: 2.15, nhwc bf16 stock: 2.27}
    up_samples.0.0.conv: {nchw fp32 stock: 0.209, nhwc fp32 stock: 0.508, nchw bf16 stock: 0.436, nhwc bf16 stock: 0.306, nhwc fp32 matmul: 0.23, nhwc bf16 matmul: 0.314}
    up_layers.0.0.norm1: {nchw fp32 stock: 0.128, nhwc fp32 stock: 'inaccurate: output is off by 2.7e-03 at a mean of 100 deviations; the bound is 2.8e-05', nhwc fp32 numba: 0.2, nhwc fp32 numba fused: 0.186, nchw bf16 stock: 0.104, nhwc bf16 stock: 'inaccurate: output is off by 3.7e-02 at a mean of 100 deviations; the bound is 2.0e-02', nhwc bf16 numba: 0.139, nhwc bf16 numba fused: 0.136}
    up_layers.0.0.conv1.conv: {nchw fp32 stock: 'slow: about 19.3 ms, far behind the best choice', nhwc fp32 stock: 17.2, nchw bf16 stock: 3.83, nhwc bf16 stock: 3.48}
    up_layers.0.0.norm2: {nchw fp32 stock: 0.128, nhwc fp32 stock: 'inaccurate: output is off by 2.7e-03 at a mean of 100 deviations; the bound is 2.8e-05', nhwc fp32 numba: 0.2, nhwc fp32 numba fused: 0.186, nchw bf16 stock: 0.104, nhwc bf16 stock: 'inaccurate: output is off by 3.7e-02 at a mean of 100 deviations; the bound is 2.0e-02', nhwc bf16 numba: 0.139, nhwc bf16 numba fused: 0.136}
    up_layers.0.0.conv2.conv: {nchw fp32 stock: 'slow: about 19.3 ms, far behind the best choice', nhwc fp32 stock: 17.2, nchw bf16 stock: 3.83, nhwc bf16 stock: 3.48}
    up_samples.1.0.conv: {nchw fp32 stock: 0.407, nhwc fp32 stock: 0.814, nchw bf16 stock: 0.717, nhwc bf16 stock: 0.366, nhwc fp32 matmul: 0.373, nhwc bf16 matmul: 0.397}
    up_layers.1.0.norm1: {nchw fp32 stock: 0.284, nhwc fp32 stock: 'inaccurate: output is off by 2.6e-03 at a mean of 100 deviations; the bound is 7.8e-05', nhwc fp32 numba: 0.332, nhwc fp32 numba fused: 0.333, nchw bf16 stock: 0.255, nhwc bf16 stock: 'slow: about 2.31 ms, far behind the best choice', nhwc bf16 numba: 0.312, nhwc bf16 numba fused: 0.316}
    up_layers.1.0.conv1.conv: {nchw fp32 stock: 'slow: about 124 ms, far behind the best choice', nhwc fp32 stock: 'slow: about 96.4 ms, far behind the best choice', nchw bf16 stock: 6.87, nhwc bf16 stock: 6.06}
    up_layers.1.0.norm2: {nchw fp32 stock: 0.284, nhwc fp32 stock: 'inaccurate: output is off by 2.6e-03 at a mean of 100 deviations; the bound is 7.8e-05', nhwc fp32 numba: 0.332, nhwc fp32 numba fused: 0.333, nchw bf16 stock: 0.255, nhwc bf16 stock: 'slow: about 2.31 ms, far behind the best choice', nhwc bf16 numba: 0.312, nhwc bf16 numba fused: 0.316}
    up_layers.1.0.conv2.conv: {nchw fp32 stock: 'slow: about 124 ms, far behind the best choice', nhwc fp32 stock: 'slow: about 96.4 ms, far behind the best choice', nchw bf16 stock: 6.87, nhwc bf16 stock: 6.06}
    up_samples.2.0.conv: {nchw fp32 stock: 1.42, nhwc fp32 stock: 'slow: about 2.43 ms, far behind the best choice', nchw bf16 stock: 1.29, nhwc bf16 stock: 0.376, nhwc fp32 matmul: 0.529, nhwc bf16 matmul: 0.486}
    up_layers.2.0.norm1: {nchw fp32 stock: 1.06, nhwc fp32 stock: 'slow: about 7.12 ms, far behind the best choice', nhwc fp32 numba: 1.24, nhwc fp32 numba fused: 1.44, nchw bf16 stock: 0.84, nhwc bf16 stock: 'slow: about 17.4 ms, far behind the best choice', nhwc bf16 numba: 0.678, nhwc bf16 numba fused: 0.777}
    up_layers.2.0.conv1.conv: {nchw fp32 stock: 42.0, nhwc fp32 stock: 'slow: about 427 ms, far behind the best choice', nchw bf16 stock: 18.2, nhwc bf16 stock: 13.7}
    up_layers.2.0.norm2: {nchw fp32 stock: 1.06, nhwc fp32 stock: 'slow: about 7.12 ms, far behind the best choice', nhwc fp32 numba: 1.24, nhwc fp32 numba fused: 1.44, nchw bf16 stock: 0.84, nhwc bf16 stock: 'slow: about 17.4 ms, far behind the best choice', nhwc bf16 numba: 0.678, nhwc bf16 numba fused: 0.777}
    up_layers.2.0.conv2.conv: {nchw fp32 stock: 42.0, nhwc fp32 stock: 'slow: about 427 ms, far behind the best choice', nchw bf16 stock: 18.2, nhwc bf16 stock: 13.7}
    conv_final.0: {nchw fp32 stock: 1.06, nhwc fp32 stock: 'slow: about 7.12 ms, far behind the best choice', nhwc fp32 numba: 1.24, nhwc fp32 numba fused: 1.44, nchw bf16 stock: 0.84, nhwc bf16 stock: 'slow: about 17.4 ms, far behind the best choice', nhwc bf16 numba: 0.678, nhwc bf16 numba fused: 0.777}
    conv_final.2.conv: {nchw fp32 stock: 'slow: about 5.81 ms, far behind the best choice', nhwc fp32 stock: 1.74, nchw bf16 stock: 4.88, nhwc bf16 stock: 1.06, nhwc fp32 matmul: 2.78, nhwc bf16 matmul: 2.01}

# What was seen of the model. Not for editing.
trace:
  layers:
    convInit.conv: {site: down_layers.0.1.norm1, kind: conv, signature: '1 to 16, 3x3x3', shapes: [1x1x48x48x48], training: true, autocast: bf16, takes: nchw fp32, runs: nchw bf16, gives: nchw bf16, reads: 0, writes: 1}
    down_layers.0.1.norm1: {site: down_layers.0.1.norm1, kind: group, signature: 16 channels in 8 groups, shapes: [1x16x48x48x48], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 1, writes: 2, conv: convInit.conv, activation: relu}
    down_layers.0.1.conv1.conv: {site: down_layers.0.1.norm2, kind: conv, signature: '16 to 16, 3x3x3', shapes: [1x16x48x48x48], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 2, writes: 3}
    down_layers.0.1.norm2: {site: down_layers.0.1.norm2, kind: group, signature: 16 channels in 8 groups, shapes: [1x16x48x48x48], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 3, writes: 4, conv: down_layers.0.1.conv1.conv, activation: relu}
    down_layers.0.1.conv2.conv: {site: down_layers.0.1.conv2.conv, kind: conv, signature: '16 to 16, 3x3x3', shapes: [1x16x48x48x48], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 4, writes: 1}
    down_layers.1.0.conv: {site: down_layers.1.1.norm1, kind: conv, signature: '16 to 32, 3x3x3', shapes: [1x16x48x48x48], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 1, writes: 5}
    down_layers.1.1.norm1: {site: down_layers.1.1.norm1, kind: group, signature: 32 channels in 8 groups, shapes: [1x32x24x24x24], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 5, writes: 6, conv: down_layers.1.0.conv, activation: relu}
    down_layers.1.1.conv1.conv: {site: down_layers.1.1.norm2, kind: conv, signature: '32 to 32, 3x3x3', shapes: [1x32x24x24x24], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 6, writes: 7}
    down_layers.1.1.norm2: {site: down_layers.1.1.norm2, kind: group, signature: 32 channels in 8 groups, shapes: [1x32x24x24x24], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 7, writes: 8, conv: down_layers.1.1.conv1.conv, activation: relu}
    down_layers.1.1.conv2.conv: {site: down_layers.1.1.conv2.conv, kind: conv, signature: '32 to 32, 3x3x3', shapes: [1x32x24x24x24], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 8, writes: 5}
    down_layers.1.2.norm1: {site: down_layers.1.2.norm1, kind: group, signature: 32 channels in 8 groups, shapes: [1x32x24x24x24], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 5, writes: 9, activation: relu}
    down_layers.1.2.conv1.conv: {site: down_layers.1.2.norm2, kind: conv, signature: '32 to 32, 3x3x3', shapes: [1x32x24x24x24], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 9, writes: 10}
    down_layers.1.2.norm2: {site: down_layers.1.2.norm2, kind: group, signature: 32 channels in 8 groups, shapes: [1x32x24x24x24], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 10, writes: 11, conv: down_layers.1.2.conv1.conv, activation: relu}
    down_layers.1.2.conv2.conv: {site: down_layers.1.2.conv2.conv, kind: conv, signature: '32 to 32, 3x3x3', shapes: [1x32x24x24x24], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 11, writes: 5}
    down_layers.2.0.conv: {site: down_layers.2.1.norm1, kind: conv, signature: '32 to 64, 3x3x3', shapes: [1x32x24x24x24], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 5, writes: 12}
    down_layers.2.1.norm1: {site: down_layers.2.1.norm1, kind: group, signature: 64 channels in 8 groups, shapes: [1x64x12x12x12], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 12, writes: 13, conv: down_layers.2.0.conv, activation: relu}
    down_layers.2.1.conv1.conv: {site: down_layers.2.1.norm2, kind: conv, signature: '64 to 64, 3x3x3', shapes: [1x64x12x12x12], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 13, writes: 14}
    down_layers.2.1.norm2: {site: down_layers.2.1.norm2, kind: group, signature: 64 channels in 8 groups, shapes: [1x64x12x12x12], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 14, writes: 15, conv: down_layers.2.1.conv1.conv, activation: relu}
    down_layers.2.1.conv2.conv: {site: down_layers.2.1.conv2.conv, kind: conv, signature: '64 to 64, 3x3x3', shapes: [1x64x12x12x12], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 15, writes: 12}
    down_layers.2.2.norm1: {site: down_layers.2.2.norm1, kind: group, signature: 64 channels in 8 groups, shapes: [1x64x12x12x12], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 12, writes: 16, activation: relu}
    down_layers.2.2.conv1.conv: {site: down_layers.2.2.norm2, kind: conv, signature: '64 to 64, 3x3x3', shapes: [1x64x12x12x12], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 16, writes: 17}
    down_layers.2.2.norm2: {site: down_layers.2.2.norm2, kind: group, signature: 64 channels in 8 groups, shapes: [1x64x12x12x12], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 17, writes: 18, conv: down_layers.2.2.conv1.conv, activation: relu}
    down_layers.2.2.conv2.conv: {site: down_layers.2.2.conv2.conv, kind: conv, signature: '64 to 64, 3x3x3', shapes: [1x64x12x12x12], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 18, writes: 12}
    down_layers.3.0.conv: {site: down_layers.3.1.norm1, kind: conv, signature: '64 to 128, 3x3x3', shapes: [1x64x12x12x12], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 12, writes: 19}
    down_layers.3.1.norm1: {site: down_layers.3.1.norm1, kind: group, signature: 128 channels in 8 groups, shapes: [1x128x6x6x6], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 19, writes: 20, conv: down_layers.3.0.conv, activation: relu}
    down_layers.3.1.conv1.conv: {site: down_layers.3.1.norm2, kind: conv, signature: '128 to 128, 3x3x3', shapes: [1x128x6x6x6], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 20, writes: 21}
    down_layers.3.1.norm2: {site: down_layers.3.1.norm2, kind: group, signature: 128 channels in 8 groups, shapes: [1x128x6x6x6], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 21, writes: 22, conv: down_layers.3.1.conv1.conv, activation: relu}
    down_layers.3.1.conv2.conv: {site: down_layers.3.1.conv2.conv, kind: conv, signature: '128 to 128, 3x3x3', shapes: [1x128x6x6x6], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 22, writes: 19}
    down_layers.3.2.norm1: {site: down_layers.3.2.norm1, kind: group, signature: 128 channels in 8 groups, shapes: [1x128x6x6x6], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 19, writes: 23, activation: relu}
    down_layers.3.2.conv1.conv: {site: down_layers.3.2.norm2, kind: conv, signature: '128 to 128, 3x3x3', shapes: [1x128x6x6x6], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 23, writes: 24}
    down_layers.3.2.norm2: {site: down_layers.3.2.norm2, kind: group, signature: 128 channels in 8 groups, shapes: [1x128x6x6x6], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 24, writes: 25, conv: down_layers.3.2.conv1.conv, activation: relu}
    down_layers.3.2.conv2.conv: {site: down_layers.3.2.conv2.conv, kind: conv, signature: '128 to 128, 3x3x3', shapes: [1x128x6x6x6], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 25, writes: 19}
    down_layers.3.3.norm1: {site: down_layers.3.3.norm1, kind: group, signature: 128 channels in 8 groups, shapes: [1x128x6x6x6], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 19, writes: 26, activation: relu}
    down_layers.3.3.conv1.conv: {site: down_layers.3.3.norm2, kind: conv, signature: '128 to 128, 3x3x3', shapes: [1x128x6x6x6], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 26, writes: 27}
    down_layers.3.3.norm2: {site: down_layers.3.3.norm2, kind: group, signature: 128 channels in 8 groups, shapes: [1x128x6x6x6], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 27, writes: 28, conv: down_layers.3.3.conv1.conv, activation: relu}
    down_layers.3.3.conv2.conv: {site: down_layers.3.3.conv2.conv, kind: conv, signature: '128 to 128, 3x3x3', shapes: [1x128x6x6x6], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 28, writes: 19}
    down_layers.3.4.norm1: {site: down_layers.3.4.norm1, kind: group, signature: 128 channels in 8 groups, shapes: [1x128x6x6x6], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 19, writes: 29, activation: relu}
    down_layers.3.4.conv1.conv: {site: down_layers.3.4.norm2, kind: conv, signature: '128 to 128, 3x3x3', shapes: [1x128x6x6x6], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 29, writes: 30}
    down_layers.3.4.norm2: {site: down_layers.3.4.norm2, kind: group, signature: 128 channels in 8 groups, shapes: [1x128x6x6x6], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 30, writes: 31, conv: down_layers.3.4.conv1.conv, activation: relu}
    down_layers.3.4.conv2.conv: {site: down_layers.3.4.conv2.conv, kind: conv, signature: '128 to 128, 3x3x3', shapes: [1x128x6x6x6], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 31, writes: 19}
    up_samples.0.0.conv: {site: up_samples.0.0.conv, kind: conv, signature: '128 to 64, 1x1x1', shapes: [1x128x6x6x6], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 19, writes: 12}
    up_layers.0.0.norm1: {site: up_layers.0.0.norm1, kind: group, signature: 64 channels in 8 groups, shapes: [1x64x12x12x12], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 12, writes: 32, activation: relu}
    up_layers.0.0.conv1.conv: {site: up_layers.0.0.norm2, kind: conv, signature: '64 to 64, 3x3x3', shapes: [1x64x12x12x12], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 32, writes: 33}
    up_layers.0.0.norm2: {site: up_layers.0.0.norm2, kind: group, signature: 64 channels in 8 groups, shapes: [1x64x12x12x12], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 33, writes: 34, conv: up_layers.0.0.conv1.conv, activation: relu}
    up_layers.0.0.conv2.conv: {site: up_layers.0.0.conv2.conv, kind: conv, signature: '64 to 64, 3x3x3', shapes: [1x64x12x12x12], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 34, writes: 12}
    up_samples.1.0.conv: {site: up_samples.1.0.conv, kind: conv, signature: '64 to 32, 1x1x1', shapes: [1x64x12x12x12], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 12, writes: 5}
    up_layers.1.0.norm1: {site: up_layers.1.0.norm1, kind: group, signature: 32 channels in 8 groups, shapes: [1x32x24x24x24], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 5, writes: 35, activation: relu}
    up_layers.1.0.conv1.conv: {site: up_layers.1.0.norm2, kind: conv, signature: '32 to 32, 3x3x3', shapes: [1x32x24x24x24], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 35, writes: 36}
    up_layers.1.0.norm2: {site: up_layers.1.0.norm2, kind: group, signature: 32 channels in 8 groups, shapes: [1x32x24x24x24], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 36, writes: 37, conv: up_layers.1.0.conv1.conv, activation: relu}
    up_layers.1.0.conv2.conv: {site: up_layers.1.0.conv2.conv, kind: conv, signature: '32 to 32, 3x3x3', shapes: [1x32x24x24x24], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 37, writes: 5}
    up_samples.2.0.conv: {site: up_samples.2.0.conv, kind: conv, signature: '32 to 16, 1x1x1', shapes: [1x32x24x24x24], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 5, writes: 1}
    up_layers.2.0.norm1: {site: up_layers.2.0.norm1, kind: group, signature: 16 channels in 8 groups, shapes: [1x16x48x48x48], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 1, writes: 38, activation: relu}
    up_layers.2.0.conv1.conv: {site: up_layers.2.0.norm2, kind: conv, signature: '16 to 16, 3x3x3', shapes: [1x16x48x48x48], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 38, writes: 39}
    up_layers.2.0.norm2: {site: up_layers.2.0.norm2, kind: group, signature: 16 channels in 8 groups, shapes: [1x16x48x48x48], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 39, writes: 40, conv: up_layers.2.0.conv1.conv, activation: relu}
    up_layers.2.0.conv2.conv: {site: up_layers.2.0.conv2.conv, kind: conv, signature: '16 to 16, 3x3x3', shapes: [1x16x48x48x48], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 40, writes: 1}
    conv_final.0: {site: conv_final.0, kind: group, signature: 16 channels in 8 groups, shapes: [1x16x48x48x48], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 1, writes: 41, activation: relu}
    conv_final.2.conv: {site: conv_final.2.conv, kind: conv, signature: '16 to 3, 1x1x1', shapes: [1x16x48x48x48], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 41, writes: 42}
  networks:
  - {module: '', training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [5], weights: fp32, inputs: [1x1x48x48x48]}
  - {module: convInit, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [5], weights: fp32, inputs: [1x1x48x48x48], inner: true}
  - {module: down_layers.0, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [5], weights: fp32, inputs: [1x16x48x48x48], inner: true}
  - {module: down_layers.0.1, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [5], weights: fp32, inputs: [1x16x48x48x48], inner: true}
  - {module: down_layers.1, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [5], weights: fp32, inputs: [1x16x48x48x48], inner: true}
  - {module: down_layers.1.0, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [5], weights: fp32, inputs: [1x16x48x48x48], inner: true}
  - {module: down_layers.1.1, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [5], weights: fp32, inputs: [1x32x24x24x24], inner: true}
  - {module: down_layers.1.2, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [5], weights: fp32, inputs: [1x32x24x24x24], inner: true}
  - {module: down_layers.2, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [5], weights: fp32, inputs: [1x32x24x24x24], inner: true}
  - {module: down_layers.2.0, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [5], weights: fp32, inputs: [1x32x24x24x24], inner: true}
  - {module: down_layers.2.1, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [5], weights: fp32, inputs: [1x64x12x12x12], inner: true}
  - {module: down_layers.2.2, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [5], weights: fp32, inputs: [1x64x12x12x12], inner: true}
  - {module: down_layers.3, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [5], weights: fp32, inputs: [1x64x12x12x12], inner: true}
  - {module: down_layers.3.0, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [5], weights: fp32, inputs: [1x64x12x12x12], inner: true}
  - {module: down_layers.3.1, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [5], weights: fp32, inputs: [1x128x6x6x6], inner: true}
  - {module: down_layers.3.2, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [5], weights: fp32, inputs: [1x128x6x6x6], inner: true}
  - {module: down_layers.3.3, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [5], weights: fp32, inputs: [1x128x6x6x6], inner: true}
  - {module: down_layers.3.4, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [5], weights: fp32, inputs: [1x128x6x6x6], inner: true}
  - {module: up_samples.0, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [5], weights: fp32, inputs: [1x128x6x6x6], inner: true}
  - {module: up_samples.0.0, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [5], weights: fp32, inputs: [1x128x6x6x6], inner: true}
  - {module: up_layers.0, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [5], weights: fp32, inputs: [1x64x12x12x12], inner: true}
  - {module: up_layers.0.0, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [5], weights: fp32, inputs: [1x64x12x12x12], inner: true}
  - {module: up_samples.1, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [5], weights: fp32, inputs: [1x64x12x12x12], inner: true}
  - {module: up_samples.1.0, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [5], weights: fp32, inputs: [1x64x12x12x12], inner: true}
  - {module: up_layers.1, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [5], weights: fp32, inputs: [1x32x24x24x24], inner: true}
  - {module: up_layers.1.0, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [5], weights: fp32, inputs: [1x32x24x24x24], inner: true}
  - {module: up_samples.2, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [5], weights: fp32, inputs: [1x32x24x24x24], inner: true}
  - {module: up_samples.2.0, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [5], weights: fp32, inputs: [1x32x24x24x24], inner: true}
  - {module: up_layers.2, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [5], weights: fp32, inputs: [1x16x48x48x48], inner: true}
  - {module: up_layers.2.0, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [5], weights: fp32, inputs: [1x16x48x48x48], inner: true}
  - {module: conv_final, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [5], weights: fp32, inputs: [1x16x48x48x48], inner: true}
  - {module: conv_final.2, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [5], weights: fp32, inputs: [1x16x48x48x48], inner: true}

# Shows that the file is whole.
end: true
