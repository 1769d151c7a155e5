# An autotune recipe. `autotune show FILE` explains it.
format: 1
model: SegResNet
precision: bf16-mixed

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
  down_layers.3.1.norm1: {layout: nchw, precision: bf16}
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
  up_samples.0.0.conv: {layout: nhwc, precision: bf16, conv_kernel: matmul}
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
  gain_over_stock: {value: 1.237, low: 1.167, high: 1.311}
  gain_over_best_uniform: {value: 1.237, low: 1.167, high: 1.311}
  best_uniform: uniform nchw bf16
  timings:
  - {name: stock, ms: {value: 256.7, low: 234.1, high: 281.4}, samples: 12, peak_mb: 87.91}
  - {name: uniform nchw bf16, ms: {value: 256.7, low: 234.1, high: 281.4}, samples: 12, peak_mb: 87.91}
  - {name: uniform nhwc bf16, ms: {value: 292.0, low: 278.7, high: 305.9}, samples: 12, peak_mb: 87.91}
  - {name: uniform nchw fp32, ms: {value: 362.6, low: 362.6, high: 362.6}, samples: 0, abandoned: true}
  - {name: uniform nhwc fp32, ms: {value: 359.4, low: 359.4, high: 359.4}, samples: 0, abandoned: true}
  - {name: recipe, ms: {value: 204.8, low: 196.8, high: 213.1}, samples: 12, peak_mb: 85.17}
  budget_seconds: 60.0
  tuning_seconds: 57.5
  trials: 30
  conversions:
    stock: 0
    recipe: 4
  alternatives:
    convInit.conv: {nchw fp32 stock: 'slow: about 10.5 ms, far behind the best choice', nhwc fp32 stock: 'slow: about 7.96 ms, far behind the best choice', nchw bf16 stock: 1.92, nhwc bf16 stock: 1.47}
    down_layers.0.1.norm1: {nchw fp32 stock: 'slow: so are the convolutions in fp32', nhwc fp32 stock: 'slow: so are the convolutions in fp32', nhwc fp32 numba: 'slow: so are the convolutions in fp32', nhwc fp32 numba fused: 'slow: so are the convolutions in fp32', nchw bf16 stock: 0.84, nhwc bf16 stock: 'slow: about 17.4 ms, far behind the best choice', nhwc bf16 numba: 0.678, nhwc bf16 numba fused: 0.777}
    down_layers.0.1.conv1.conv: {nchw fp32 stock: 29.3, nhwc fp32 stock: 'slow: about 411 ms, far behind the best choice', nchw bf16 stock: 16.9, nhwc bf16 stock: 12.7}
    down_layers.0.1.norm2: {nchw fp32 stock: 'slow: so are the convolutions in fp32', nhwc fp32 stock: 'slow: so are the convolutions in fp32', nhwc fp32 numba: 'slow: so are the convolutions in fp32', nhwc fp32 numba fused: 'slow: so are the convolutions in fp32', nchw bf16 stock: 0.84, nhwc bf16 stock: 'slow: about 17.4 ms, far behind the best choice', nhwc bf16 numba: 0.678, nhwc bf16 numba fused: 0.777}
    down_layers.0.1.conv2.conv: {nchw fp32 stock: 29.3, nhwc fp32 stock: 'slow: about 411 ms, far behind the best choice', nchw bf16 stock: 16.9, nhwc bf16 stock: 12.7}
    down_layers.1.0.conv: {nchw fp32 stock: 10.3, nhwc fp32 stock: 7.92, nchw bf16 stock: 7.16, nhwc bf16 stock: 4.86}
    down_layers.1.1.norm1: {nchw fp32 stock: 'slow: so are the convolutions in fp32', nhwc fp32 stock: 'slow: so are the convolutions in fp32', nhwc fp32 numba: 'slow: so are the convolutions in fp32', nhwc fp32 numba fused: 'slow: so are the convolutions in fp32', nchw bf16 stock: 0.255, nhwc bf16 stock: 'slow: about 2.31 ms, far behind the best choice', nhwc bf16 numba: 0.312, nhwc bf16 numba fused: 0.316}
    down_layers.1.1.conv1.conv: {nchw fp32 stock: 'slow: about 101 ms, far behind the best choice', nhwc fp32 stock: 'slow: about 95.7 ms, far behind the best choice', nchw bf16 stock: 7.06, nhwc bf16 stock: 6.21}
    down_layers.1.1.norm2: {nchw fp32 stock: 'slow: so are the convolutions in fp32', nhwc fp32 stock: 'slow: so are the convolutions in fp32', nhwc fp32 numba: 'slow: so are the convolutions in fp32', nhwc fp32 numba fused: 'slow: so are the convolutions in fp32', nchw bf16 stock: 0.255, nhwc bf16 stock: 'slow: about 2.31 ms, far behind the best choice', nhwc bf16 numba: 0.312, nhwc bf16 numba fused: 0.316}
    down_layers.1.1.conv2.conv: {nchw fp32 stock: 'slow: about 101 ms, far behind the best choice', nhwc fp32 stock: 'slow: about 95.7 ms, far behind the best choice', nchw bf16 stock: 7.06, nhwc bf16 stock: 6.21}
    down_layers.1.2.norm1: {nchw fp32 stock: 'slow: so are the convolutions in fp32', nhwc fp32 stock: 'slow: so are the convolutions in fp32', nhwc fp32 numba: 'slow: so are the convolutions in fp32', nhwc fp32 numba fused: 'slow: so are the convolutions in fp32', nchw bf16 stock: 0.255, nhwc bf16 stock: 'slow: about 2.31 ms, far behind the best choice', nhwc bf16 numba: 0.312, nhwc bf16 numba fused: 0.316}
    down_layers.1.2.conv1.conv: {nchw fp32 stock: 'slow: about 101 ms, far behind the best choice', nhwc fp32 stock: 'slow: about 95.7 ms, far behind the best choice', nchw bf16 stock: 7.06, nhwc bf16 stock: 6.21}
    down_layers.1.2.norm2: {nchw fp32 stock: 'slow: so are the convolutions in fp32', nhwc fp32 stock: 'slow: so are the convolutions in fp32', nhwc fp32 numba: 'slow: so are the convolutions in fp32', nhwc fp32 numba fused: 'slow: so are the convolutions in fp32', nchw bf16 stock: 0.255, nhwc bf16 stock: 'slow: about 2.31 ms, far behind the best choice', nhwc bf16 numba: 0.312, nhwc bf16 numba fused: 0.316}
    down_layers.1.2.conv2.conv: {nchw fp32 stock: 'slow: about 101 ms, far behind the best choice', nhwc fp32 stock: 'slow: about 95.7 ms, far behind the best choice', nchw bf16 stock: 7.06, nhwc bf16 stock: 6.21}
    down_layers.2.0.conv: {nchw fp32 stock: 9.46, nhwc fp32 stock: 8.84, nchw bf16 stock: 2.98, nhwc bf16 stock: 2.16}
    down_layers.2.1.norm1: {nchw fp32 stock: 'slow: so are the convolutions in fp32', nhwc fp32 stock: 'slow: so are the convolutions in fp32', nhwc fp32 numba: 'slow: so are the convolutions in fp32', nhwc fp32 numba fused: 'slow: so are the convolutions in fp32', nchw bf16 stock: 0.104, nhwc bf16 stock: 'inaccurate: output is off by 3.7e-02 at a mean of 100 deviations; the bound is 2.0e-02', nhwc bf16 numba: 0.139, nhwc bf16 numba fused: 0.136}
    down_layers.2.1.conv1.conv: {nchw fp32 stock: 'slow: about 20.7 ms, far behind the best choice', nhwc fp32 stock: 'slow: about 19.8 ms, far behind the best choice', nchw bf16 stock: 3.72, nhwc bf16 stock: 3.73}
    down_layers.2.1.norm2: {nchw fp32 stock: 'slow: so are the convolutions in fp32', nhwc fp32 stock: 'slow: so are the convolutions in fp32', nhwc fp32 numba: 'slow: so are the convolutions in fp32', nhwc fp32 numba fused: 'slow: so are the convolutions in fp32', nchw bf16 stock: 0.104, nhwc bf16 stock: 'inaccurate: output is off by 3.7e-02 at a mean of 100 deviations; the bound is 2.0e-02', nhwc bf16 numba: 0.139, nhwc bf16 numba fused: 0.136}
    down_layers.2.1.conv2.conv: {nchw fp32 stock: 'slow: about 20.7 ms, far behind the best choice', nhwc fp32 stock: 'slow: about 19.8 ms, far behind the best choice', nchw bf16 stock: 3.72, nhwc bf16 stock: 3.73}
    down_layers.2.2.norm1: {nchw fp32 stock: 'slow: so are the convolutions in fp32', nhwc fp32 stock: 'slow: so are the convolutions in fp32', nhwc fp32 numba: 'slow: so are the convolutions in fp32', nhwc fp32 numba fused: 'slow: so are the convolutions in fp32', nchw bf16 stock: 0.104, nhwc bf16 stock: 'inaccurate: output is off by 3.7e-02 at a mean of 100 deviations; the bound is 2.0e-02', nhwc bf16 numba: 0.139, nhwc bf16 numba fused: 0.136}
    down_layers.2.2.conv1.conv: {nchw fp32 stock: 'slow: about 20.7 ms, far behind the best choice', nhwc fp32 stock: 'slow: about 19.8 ms, far behind the best choice', nchw bf16 stock: 3.72, nhwc bf16 stock: 3.73}
    down_layers.2.2.norm2: {nchw fp32 stock: 'slow: so are the convolutions in fp32', nhwc fp32 stock: 'slow: so are the convolutions in fp32', nhwc fp32 numba: 'slow: so are the convolutions in fp32', nhwc fp32 numba fused: 'slow: so are the convolutions in fp32', nchw bf16 stock: 0.104, nhwc bf16 stock: 'inaccurate: output is off by 3.7e-02 at a mean of 100 deviations; the bound is 2.0e-02', nhwc bf16 numba: 0.139, nhwc bf16 numba fused: 0.136}
    down_layers.2.2.conv2.conv: {nchw fp32 stock: 'slow: about 20.7 ms, far behind the best choice', nhwc fp32 stock: 'slow: about 19.8 ms, far behind the best choice', nchw bf16 stock: 3.72, nhwc bf16 stock: 3.73}
    down_layers.3.0.conv: {nchw fp32 stock: 2.97, nhwc fp32 stock: 3.16, nchw bf16 stock: 1.44, nhwc bf16 stock: 1.74}
    down_layers.3.1.norm1: {nchw fp32 stock: 'slow: so are the convolutions in fp32', nhwc fp32 stock: 'slow: so are the convolutions in fp32', nhwc fp32 numba: 'slow: so are the convolutions in fp32', nhwc fp32 numba fused: 'slow: so are the convolutions in fp32', nchw bf16 stock: 0.0625, nhwc bf16 stock: 'inaccurate: output is off by 2.7e-01 at a mean of 1000 deviations; the bound is 2.0e-02', nhwc bf16 numba: 0.0818, nhwc bf16 numba fused: 0.135}
    down_layers.3.1.conv1.conv: {nchw fp32 stock: 5.31, nhwc fp32 stock: 5.57, nchw bf16 stock: 1.85, nhwc bf16 stock: 2.19}
    down_layers.3.1.norm2: {nchw fp32 stock: 'slow: so are the convolutions in fp32', nhwc fp32 stock: 'slow: so are the convolutions in fp32', nhwc fp32 numba: 'slow: so are the convolutions in fp32', nhwc fp32 numba fused: 'slow: so are the convolutions in fp32', nchw bf16 stock: 0.0625, nhwc bf16 stock: 'inaccurate: output is off by 2.7e-01 at a mean of 1000 deviations; the bound is 2.0e-02', nhwc bf16 numba: 0.0818, nhwc bf16 numba fused: 0.135}
    down_layers.3.1.conv2.conv: {nchw fp32 stock: 5.31, nhwc fp32 stock: 5.57, nchw bf16 stock: 1.85, nhwc bf16 stock: 2.19}
    down_layers.3.2.norm1: {nchw fp32 stock: 'slow: so are the convolutions in fp32', nhwc fp32 stock: 'slow: so are the convolutions in fp32', nhwc fp32 numba: 'slow: so are the convolutions in fp32', nhwc fp32 numba fused: 'slow: so are the convolutions in fp32', nchw bf16 stock: 0.0625, nhwc bf16 stock: 'inaccurate: output is off by 2.7e-01 at a mean of 1000 deviations; the bound is 2.0e-02', nhwc bf16 numba: 0.0818, nhwc bf16 numba fused: 0.135}
    down_layers.3.2.conv1.conv: {nchw fp32 stock: 5.31, nhwc fp32 stock: 5.57, nchw bf16 stock: 1.85, nhwc bf16 stock: 2.19}
    down_layers.3.2.norm2: {nchw fp32 stock: 'slow: so are the convolutions in fp32', nhwc fp32 stock: 'slow: so are the convolutions in fp32', nhwc fp32 numba: 'slow: so are the convolutions in fp32', nhwc fp32 numba fused: 'slow: so are the convolutions in fp32', nchw bf16 stock: 0.0625, nhwc bf16 stock: 'inaccurate: output is off by 2.7e-01 at a mean of 1000 deviations; the bound is 2.0e-02', nhwc bf16 numba: 0.0818, nhwc bf16 numba fused: 0.135}
    down_layers.3.2.conv2.conv: {nchw fp32 stock: 5.31, nhwc fp32 stock: 5.57, nchw bf16 stock: 1.85, nhwc bf16 stock: 2.19}
    down_layers.3.3.norm1: {nchw fp32 stock: 'slow: so are the convolutions in fp32', nhwc fp32 stock: 'slow: so are the convolutions in fp32', nhwc fp32 numba: 'slow: so are the convolutions in fp32', nhwc fp32 numba fused: 'slow: so are the convolutions in fp32', nchw bf16 stock: 0.0625, nhwc bf16 stock: 'inaccurate: output is off by 2.7e-01 at a mean of 1000 deviations; the bound is 2.0e-02', nhwc bf16 numba: 0.0818, nhwc bf16 numba fused: 0.135}
    down_layers.3.3.conv1.conv: {nchw fp32 stock: 5.31, nhwc fp32 stock: 5.57, nchw bf16 stock: 1.85, nhwc bf16 stock: 2.19}
    down_layers.3.3.norm2: {nchw fp32 stock: 'slow: so are the convolutions in fp32', nhwc fp32 stock: 'slow: so are the convolutions in fp32', nhwc fp32 numba: 'slow: so are the convolutions in fp32', nhwc fp32 numba fused: 'slow: so are the convolutions in fp32', nchw bf16 stock: 0.0625, nhwc bf16 stock: 'inaccurate: output is off by 2.7e-01 at a mean of 1000 deviations; the bound is 2.0e-02', nhwc bf16 numba: 0.0818, nhwc bf16 numba fused: 0.135}
    down_layers.3.3.conv2.conv: {nchw fp32 stock: 5.31, nhwc fp32 stock: 5.57, nchw bf16 stock: 1.85, nhwc bf16 stock: 2.19}
    down_layers.3.4.norm1: {nchw fp32 stock: 'slow: so are the convolutions in fp32', nhwc fp32 stock: 'slow: so are the convolutions in fp32', nhwc fp32 numba: 'slow: so are the convolutions in fp32', nhwc fp32 numba fused: 'slow: so are the convolutions in fp32', nchw bf16 stock: 0.0625, nhwc bf16 stock: 'inaccurate: output is off by 2.7e-01 at a mean of 1000 deviations; the bound is 2.0e-02', nhwc bf16 numba: 0.0818, nhwc bf16 numba fused: 0.135}
    down_layers.3.4.conv1.conv: {nchw fp32 stock: 5.31, nhwc fp32 stock: 5.57, nchw bf16 stock: 1.85, nhwc bf16 stock: 2.19}
    down_layers.3.4.norm2: {nchw fp32 stock: 'slow: so are the convolutions in fp32', nhwc fp32 stock: 'slow: so are the convolutions in fp32', nhwc fp32 numba: 'slow: so are the convolutions in fp32', nhwc fp32 numba fused: 'slow: so are the convolutions in fp32', nchw bf16 stock: 0.0625, nhwc bf16 stock: 'inaccurate: output is off by 2.7e-01 at a mean of 1000 deviations; the bound is 2.0e-02', nhwc bf16 numba: 0.0818, nhwc bf16 numba fused: 0.135}
    down_layers.3.4.conv2.conv: {nchw fp32 stock: 5.31, nhwc fp32 stock: 5.57, nchw bf16 stock: 1.85, nhwc bf16 stock: 2.19}
    up_samples.0.0.conv: {nchw fp32 stock: 0.202, nhwc fp32 stock: 0.278, nchw bf16 stock: 0.373, nhwc bf16 stock: 0.426, nhwc fp32 matmul: 0.256, nhwc bf16 matmul: 0.341}
    up_layers.0.0.norm1: {nchw fp32 stock: 'slow: so are the convolutions in fp32', nhwc fp32 stock: 'slow: so are the convolutions in fp32', nhwc fp32 numba: 'slow: so are the convolutions in fp32', nhwc fp32 numba fused: 'slow: so are the convolutions in fp32', nchw bf16 stock: 0.104, nhwc bf16 stock: 'inaccurate: output is off by 3.7e-02 at a mean of 100 deviations; the bound is 2.0e-02', nhwc bf16 numba: 0.139, nhwc bf16 numba fused: 0.136}
    up_layers.0.0.conv1.conv: {nchw fp32 stock: 'slow: about 20.7 ms, far behind the best choice', nhwc fp32 stock: 'slow: about 19.8 ms, far behind the best choice', nchw bf16 stock: 3.72, nhwc bf16 stock: 3.73}
    up_layers.0.0.norm2: {nchw fp32 stock: 'slow: so are the convolutions in fp32', nhwc fp32 stock: 'slow: so are the convolutions in fp32', nhwc fp32 numba: 'slow: so are the convolutions in fp32', nhwc fp32 numba fused: 'slow: so are the convolutions in fp32', nchw bf16 stock: 0.104, nhwc bf16 stock: 'inaccurate: output is off by 3.7e-02 at a mean of 100 deviations; the bound is 2.0e-02', nhwc bf16 numba: 0.139, nhwc bf16 numba fused: 0.136}
    up_layers.0.0.conv2.conv: {nchw fp32 stock: 'slow: about 20.7 ms, far behind the best choice', nhwc fp32 stock: 'slow: about 19.8 ms, far behind the best choice', nchw bf16 stock: 3.72, nhwc bf16 stock: 3.73}
    up_samples.1.0.conv: {nchw fp32 stock: 0.321, nhwc fp32 stock: 0.51, nchw bf16 stock: 0.499, nhwc bf16 stock: 0.345, nhwc fp32 matmul: 0.503, nhwc bf16 matmul: 0.361}
    up_layers.1.0.norm1: {nchw fp32 stock: 'slow: so are the convolutions in fp32', nhwc fp32 stock: 'slow: so are the convolutions in fp32', nhwc fp32 numba: 'slow: so are the convolutions in fp32', nhwc fp32 numba fused: 'slow: so are the convolutions in fp32', nchw bf16 stock: 0.255, nhwc bf16 stock: 'slow: about 2.31 ms, far behind the best choice', nhwc bf16 numba: 0.312, nhwc bf16 numba fused: 0.316}
    up_layers.1.0.conv1.conv: {nchw fp32 stock: 'slow: about 101 ms, far behind the best choice', nhwc fp32 stock: 'slow: about 95.7 ms, far behind the best choice', nchw bf16 stock: 7.06, nhwc bf16 stock: 6.21}
    up_layers.1.0.norm2: {nchw fp32 stock: 'slow: so are the convolutions in fp32', nhwc fp32 stock: 'slow: so are the convolutions in fp32', nhwc fp32 numba: 'slow: so are the convolutions in fp32', nhwc fp32 numba fused: 'slow: so are the convolutions in fp32', nchw bf16 stock: 0.255, nhwc bf16 stock: 'slow: about 2.31 ms, far behind the best choice', nhwc bf16 numba: 0.312, nhwc bf16 numba fused: 0.316}
    up_layers.1.0.conv2.conv: {nchw fp32 stock: 'slow: about 101 ms, far behind the best choice', nhwc fp32 stock: 'slow: about 95.7 ms, far behind the best choice', nchw bf16 stock: 7.06, nhwc bf16 stock: 6.21}
    up_samples.2.0.conv: {nchw fp32 stock: 0.721, nhwc fp32 stock: 1.36, nchw bf16 stock: 0.794, nhwc bf16 stock: 0.395, nhwc fp32 matmul: 0.571, nhwc bf16 matmul: 0.487}
    up_layers.2.0.norm1: {nchw fp32 stock: 'slow: so are the convolutions in fp32', nhwc fp32 stock: 'slow: so are the convolutions in fp32', nhwc fp32 numba: 'slow: so are the convolutions in fp32', nhwc fp32 numba fused: 'slow: so are the convolutions in fp32', nchw bf16 stock: 0.84, nhwc bf16 stock: 'slow: about 17.4 ms, far behind the best choice', nhwc bf16 numba: 0.678, nhwc bf16 numba fused: 0.777}
    up_layers.2.0.conv1.conv: {nchw fp32 stock: 29.3, nhwc fp32 stock: 'slow: about 411 ms, far behind the best choice', nchw bf16 stock: 16.9, nhwc bf16 stock: 12.7}
    up_layers.2.0.norm2: {nchw fp32 stock: 'slow: so are the convolutions in fp32', nhwc fp32 stock: 'slow: so are the convolutions in fp32', nhwc fp32 numba: 'slow: so are the convolutions in fp32', nhwc fp32 numba fused: 'slow: so are the convolutions in fp32', nchw bf16 stock: 0.84, nhwc bf16 stock: 'slow: about 17.4 ms, far behind the best choice', nhwc bf16 numba: 0.678, nhwc bf16 numba fused: 0.777}
    up_layers.2.0.conv2.conv: {nchw fp32 stock: 29.3, nhwc fp32 stock: 'slow: about 411 ms, far behind the best choice', nchw bf16 stock: 16.9, nhwc bf16 stock: 12.7}
    conv_final.0: {nchw fp32 stock: 'slow: so are the convolutions in fp32', nhwc fp32 stock: 'slow: so are the convolutions in fp32', nhwc fp32 numba: 'slow: so are the convolutions in fp32', nhwc fp32 numba fused: 'slow: so are the convolutions in fp32', nchw bf16 stock: 0.84, nhwc bf16 stock: 'slow: about 17.4 ms, far behind the best choice', nhwc bf16 numba: 0.678, nhwc bf16 numba fused: 0.777}
    conv_final.2.conv: {nchw fp32 stock: 'slow: about 5.73 ms, far behind the best choice', nhwc fp32 stock: 1.8, nchw bf16 stock: 4.0, nhwc bf16 stock: 0.931, nhwc fp32 matmul: 3.52, nhwc bf16 matmul: 1.51}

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
