# An autotune recipe. `autotune show FILE` explains it.
format: 1
model: SegResNet
precision: bf16-mixed
convert_weights: true
other_ops: fp32

# Yours to edit. A site is a norm with its convolution; delete its line to run it stock.
# layout: nchw or nhwc. precision: fp32, bf16 or fp16.
# Optional: kernel, fuse, norm_layout, norm_precision.
sites:
  down_layers.0.1.norm1: {layout: nhwc, precision: fp32, norm_layout: nchw}
  down_layers.0.1.norm2: {layout: nchw, precision: fp32}
  down_layers.0.1.conv2.conv: {layout: nchw, precision: fp32}
  down_layers.1.1.norm1: {layout: nchw, precision: fp32, kernel: numba, fuse: true, norm_layout: nhwc}
  down_layers.1.1.norm2: {layout: nhwc, precision: fp32, kernel: numba, fuse: true}
  down_layers.1.1.conv2.conv: {layout: nhwc, precision: fp32}
  down_layers.1.2.norm1: {layout: nhwc, precision: fp32, kernel: numba, fuse: true}
  down_layers.1.2.norm2: {layout: nhwc, precision: fp32, kernel: numba, fuse: true}
  down_layers.1.2.conv2.conv: {layout: nhwc, precision: fp32}
  down_layers.2.1.norm1: {layout: nhwc, precision: fp32, kernel: numba, fuse: true}
  down_layers.2.1.norm2: {layout: nhwc, precision: fp32, kernel: numba, fuse: true}
  down_layers.2.1.conv2.conv: {layout: nhwc, precision: fp32}
  down_layers.2.2.norm1: {layout: nhwc, precision: fp32, kernel: numba, fuse: true}
  down_layers.2.2.norm2: {layout: nhwc, precision: fp32, kernel: numba, fuse: true}
  down_layers.2.2.conv2.conv: {layout: nhwc, precision: fp32}
  down_layers.3.1.norm1: {layout: nhwc, precision: fp32, kernel: numba, fuse: true}
  down_layers.3.1.norm2: {layout: nhwc, precision: fp32, kernel: numba, fuse: true}
  down_layers.3.1.conv2.conv: {layout: nhwc, precision: fp32}
  down_layers.3.2.norm1: {layout: nhwc, precision: fp32, kernel: numba, fuse: true}
  down_layers.3.2.norm2: {layout: nhwc, precision: fp32, kernel: numba, fuse: true}
  down_layers.3.2.conv2.conv: {layout: nhwc, precision: fp32}
  down_layers.3.3.norm1: {layout: nhwc, precision: fp32, kernel: numba, fuse: true}
  down_layers.3.3.norm2: {layout: nhwc, precision: fp32, kernel: numba, fuse: true}
  down_layers.3.3.conv2.conv: {layout: nhwc, precision: fp32}
  down_layers.3.4.norm1: {layout: nhwc, precision: fp32, kernel: numba, fuse: true}
  down_layers.3.4.norm2: {layout: nhwc, precision: fp32, kernel: numba, fuse: true}
  down_layers.3.4.conv2.conv: {layout: nhwc, precision: fp32}
  up_samples.0.0.conv: {layout: nchw, precision: fp32}
  up_layers.0.0.norm1: {layout: nhwc, precision: fp32, kernel: numba, fuse: true}
  up_layers.0.0.norm2: {layout: nhwc, precision: fp32, kernel: numba, fuse: true}
  up_layers.0.0.conv2.conv: {layout: nhwc, precision: fp32}
  up_samples.1.0.conv: {layout: nchw, precision: fp32}
  up_layers.1.0.norm1: {layout: nhwc, precision: fp32, kernel: numba, fuse: true}
  up_layers.1.0.norm2: {layout: nhwc, precision: fp32, kernel: numba, fuse: true}
  up_layers.1.0.conv2.conv: {layout: nhwc, precision: fp32}
  up_samples.2.0.conv: {layout: nchw, precision: fp32}
  up_layers.2.0.norm1: {layout: nchw, precision: fp32}
  up_layers.2.0.norm2: {layout: nchw, precision: fp32}
  up_layers.2.0.conv2.conv: {layout: nchw, precision: fp32}
  conv_final.0: {layout: nchw, precision: fp32}
  conv_final.2.conv: {layout: nchw, precision: fp32}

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
  gain_over_stock: {value: 3.464, low: 3.043, high: 3.945}
  gain_over_best_uniform: {value: 0.8577, low: 0.6987, high: 1.053}
  best_uniform: uniform nhwc fp32
  timings:
  - {name: stock, ms: {value: 6464.0, low: 6464.0, high: 6464.0}, samples: 0, abandoned: true}
  - {name: uniform nchw bf16, ms: {value: 6464.0, low: 6464.0, high: 6464.0}, samples: 0, abandoned: true}
  - {name: uniform nhwc bf16, ms: {value: 3414.0, low: 3414.0, high: 3414.0}, samples: 0, abandoned: true}
  - {name: uniform nchw fp32, ms: {value: 1831.0, low: 1483.0, high: 2259.0}, samples: 4, peak_mb: 139.96}
  - {name: uniform nhwc fp32, ms: {value: 1600.0, low: 1294.0, high: 1979.0}, samples: 4, peak_mb: 139.96}
  - {name: recipe, ms: {value: 1866.0, low: 1761.0, high: 1977.0}, samples: 4, peak_mb: 138.72}
  budget_seconds: 60.0
  tuning_seconds: 55.8
  trials: 1
  conversions:
    recipe: 64
  alternatives:
    convInit.conv: {}
    down_layers.0.1.norm1: {nchw fp32 stock: 1.69, nhwc fp32 stock: 'slow: about 11.1 ms, far behind the best choice', nhwc fp32 numba: 2.27, nhwc fp32 numba fused: 2.07, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    down_layers.0.1.conv1.conv: {nchw fp32 stock: 57.0, nhwc fp32 stock: 47.6, nchw bf16 stock: 'slow: about 3.65e+03 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 3.71e+03 ms, far behind the best choice'}
    down_layers.0.1.norm2: {nchw fp32 stock: 1.69, nhwc fp32 stock: 'slow: about 11.1 ms, far behind the best choice', nhwc fp32 numba: 2.27, nhwc fp32 numba fused: 2.07, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    down_layers.0.1.conv2.conv: {nchw fp32 stock: 57.0, nhwc fp32 stock: 47.6, nchw bf16 stock: 'slow: about 3.65e+03 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 3.71e+03 ms, far behind the best choice'}
    down_layers.1.0.conv: {}
    down_layers.1.1.norm1: {nchw fp32 stock: 0.548, nhwc fp32 stock: 'inaccurate: output is off by 3.8e-03 at a mean of 100 deviations; the bound is 4.0e-05', nhwc fp32 numba: 0.662, nhwc fp32 numba fused: 0.67, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    down_layers.1.1.conv1.conv: {nchw fp32 stock: 175.0, nhwc fp32 stock: 151.0, nchw bf16 stock: 'slow: about 1.09e+03 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 1.07e+03 ms, far behind the best choice'}
    down_layers.1.1.norm2: {nchw fp32 stock: 0.548, nhwc fp32 stock: 'inaccurate: output is off by 3.8e-03 at a mean of 100 deviations; the bound is 4.0e-05', nhwc fp32 numba: 0.662, nhwc fp32 numba fused: 0.67, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    down_layers.1.1.conv2.conv: {nchw fp32 stock: 175.0, nhwc fp32 stock: 151.0, nchw bf16 stock: 'slow: about 1.09e+03 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 1.07e+03 ms, far behind the best choice'}
    down_layers.1.2.norm1: {nchw fp32 stock: 0.548, nhwc fp32 stock: 'inaccurate: output is off by 3.8e-03 at a mean of 100 deviations; the bound is 4.0e-05', nhwc fp32 numba: 0.662, nhwc fp32 numba fused: 0.67, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    down_layers.1.2.conv1.conv: {nchw fp32 stock: 175.0, nhwc fp32 stock: 151.0, nchw bf16 stock: 'slow: about 1.09e+03 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 1.07e+03 ms, far behind the best choice'}
    down_layers.1.2.norm2: {nchw fp32 stock: 0.548, nhwc fp32 stock: 'inaccurate: output is off by 3.8e-03 at a mean of 100 deviations; the bound is 4.0e-05', nhwc fp32 numba: 0.662, nhwc fp32 numba fused: 0.67, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    down_layers.1.2.conv2.conv: {nchw fp32 stock: 175.0, nhwc fp32 stock: 151.0, nchw bf16 stock: 'slow: about 1.09e+03 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 1.07e+03 ms, far behind the best choice'}
    down_layers.2.0.conv: {}
    down_layers.2.1.norm1: {nchw fp32 stock: 0.297, nhwc fp32 stock: 'inaccurate: output is off by 1.9e-03 at a mean of 100 deviations; the bound is 6.0e-05', nhwc fp32 numba: 0.405, nhwc fp32 numba fused: 0.475, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    down_layers.2.1.conv1.conv: {}
    down_layers.2.1.norm2: {nchw fp32 stock: 0.297, nhwc fp32 stock: 'inaccurate: output is off by 1.9e-03 at a mean of 100 deviations; the bound is 6.0e-05', nhwc fp32 numba: 0.405, nhwc fp32 numba fused: 0.475, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    down_layers.2.1.conv2.conv: {}
    down_layers.2.2.norm1: {nchw fp32 stock: 0.297, nhwc fp32 stock: 'inaccurate: output is off by 1.9e-03 at a mean of 100 deviations; the bound is 6.0e-05', nhwc fp32 numba: 0.405, nhwc fp32 numba fused: 0.475, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    down_layers.2.2.conv1.conv: {}
    down_layers.2.2.norm2: {nchw fp32 stock: 0.297, nhwc fp32 stock: 'inaccurate: output is off by 1.9e-03 at a mean of 100 deviations; the bound is 6.0e-05', nhwc fp32 numba: 0.405, nhwc fp32 numba fused: 0.475, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    down_layers.2.2.conv2.conv: {}
    down_layers.3.0.conv: {}
    down_layers.3.1.norm1: {nchw fp32 stock: 0.237, nhwc fp32 stock: 'inaccurate: output is off by 1.2e-03 at a mean of 100 deviations; the bound is 3.2e-05', nhwc fp32 numba: 0.32, nhwc fp32 numba fused: 0.303, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    down_layers.3.1.conv1.conv: {}
    down_layers.3.1.norm2: {nchw fp32 stock: 0.237, nhwc fp32 stock: 'inaccurate: output is off by 1.2e-03 at a mean of 100 deviations; the bound is 3.2e-05', nhwc fp32 numba: 0.32, nhwc fp32 numba fused: 0.303, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    down_layers.3.1.conv2.conv: {}
    down_layers.3.2.norm1: {nchw fp32 stock: 0.237, nhwc fp32 stock: 'inaccurate: output is off by 1.2e-03 at a mean of 100 deviations; the bound is 3.2e-05', nhwc fp32 numba: 0.32, nhwc fp32 numba fused: 0.303, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    down_layers.3.2.conv1.conv: {}
    down_layers.3.2.norm2: {nchw fp32 stock: 0.237, nhwc fp32 stock: 'inaccurate: output is off by 1.2e-03 at a mean of 100 deviations; the bound is 3.2e-05', nhwc fp32 numba: 0.32, nhwc fp32 numba fused: 0.303, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    down_layers.3.2.conv2.conv: {}
    down_layers.3.3.norm1: {nchw fp32 stock: 0.237, nhwc fp32 stock: 'inaccurate: output is off by 1.2e-03 at a mean of 100 deviations; the bound is 3.2e-05', nhwc fp32 numba: 0.32, nhwc fp32 numba fused: 0.303, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    down_layers.3.3.conv1.conv: {}
    down_layers.3.3.norm2: {nchw fp32 stock: 0.237, nhwc fp32 stock: 'inaccurate: output is off by 1.2e-03 at a mean of 100 deviations; the bound is 3.2e-05', nhwc fp32 numba: 0.32, nhwc fp32 numba fused: 0.303, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    down_layers.3.3.conv2.conv: {}
    down_layers.3.4.norm1: {nchw fp32 stock: 0.237, nhwc fp32 stock: 'inaccurate: output is off by 1.2e-03 at a mean of 100 deviations; the bound is 3.2e-05', nhwc fp32 numba: 0.32, nhwc fp32 numba fused: 0.303, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    down_layers.3.4.conv1.conv: {}
    down_layers.3.4.norm2: {nchw fp32 stock: 0.237, nhwc fp32 stock: 'inaccurate: output is off by 1.2e-03 at a mean of 100 deviations; the bound is 3.2e-05', nhwc fp32 numba: 0.32, nhwc fp32 numba fused: 0.303, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    down_layers.3.4.conv2.conv: {}
    up_samples.0.0.conv: {}
    up_layers.0.0.norm1: {nchw fp32 stock: 0.297, nhwc fp32 stock: 'inaccurate: output is off by 1.9e-03 at a mean of 100 deviations; the bound is 6.0e-05', nhwc fp32 numba: 0.405, nhwc fp32 numba fused: 0.475, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    up_layers.0.0.conv1.conv: {}
    up_layers.0.0.norm2: {nchw fp32 stock: 0.297, nhwc fp32 stock: 'inaccurate: output is off by 1.9e-03 at a mean of 100 deviations; the bound is 6.0e-05', nhwc fp32 numba: 0.405, nhwc fp32 numba fused: 0.475, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    up_layers.0.0.conv2.conv: {}
    up_samples.1.0.conv: {}
    up_layers.1.0.norm1: {nchw fp32 stock: 0.548, nhwc fp32 stock: 'inaccurate: output is off by 3.8e-03 at a mean of 100 deviations; the bound is 4.0e-05', nhwc fp32 numba: 0.662, nhwc fp32 numba fused: 0.67, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    up_layers.1.0.conv1.conv: {nchw fp32 stock: 175.0, nhwc fp32 stock: 151.0, nchw bf16 stock: 'slow: about 1.09e+03 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 1.07e+03 ms, far behind the best choice'}
    up_layers.1.0.norm2: {nchw fp32 stock: 0.548, nhwc fp32 stock: 'inaccurate: output is off by 3.8e-03 at a mean of 100 deviations; the bound is 4.0e-05', nhwc fp32 numba: 0.662, nhwc fp32 numba fused: 0.67, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    up_layers.1.0.conv2.conv: {nchw fp32 stock: 175.0, nhwc fp32 stock: 151.0, nchw bf16 stock: 'slow: about 1.09e+03 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 1.07e+03 ms, far behind the best choice'}
    up_samples.2.0.conv: {nchw fp32 stock: 1.69, nhwc fp32 stock: 3.34, nchw bf16 stock: 'slow: about 16.3 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 18.6 ms, far behind the best choice'}
    up_layers.2.0.norm1: {nchw fp32 stock: 1.69, nhwc fp32 stock: 'slow: about 11.1 ms, far behind the best choice', nhwc fp32 numba: 2.27, nhwc fp32 numba fused: 2.07, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    up_layers.2.0.conv1.conv: {nchw fp32 stock: 57.0, nhwc fp32 stock: 47.6, nchw bf16 stock: 'slow: about 3.65e+03 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 3.71e+03 ms, far behind the best choice'}
    up_layers.2.0.norm2: {nchw fp32 stock: 1.69, nhwc fp32 stock: 'slow: about 11.1 ms, far behind the best choice', nhwc fp32 numba: 2.27, nhwc fp32 numba fused: 2.07, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    up_layers.2.0.conv2.conv: {nchw fp32 stock: 57.0, nhwc fp32 stock: 47.6, nchw bf16 stock: 'slow: about 3.65e+03 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 3.71e+03 ms, far behind the best choice'}
    conv_final.0: {nchw fp32 stock: 1.69, nhwc fp32 stock: 'slow: about 11.1 ms, far behind the best choice', nhwc fp32 numba: 2.27, nhwc fp32 numba fused: 2.07, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    conv_final.2.conv: {}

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
  - {module: '', training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], weights: fp32, inputs: [1x1x48x48x48]}
  - {module: convInit, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], weights: fp32, inputs: [1x1x48x48x48], inner: true}
  - {module: down_layers.0, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], weights: fp32, inputs: [1x16x48x48x48], inner: true}
  - {module: down_layers.0.1, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], weights: fp32, inputs: [1x16x48x48x48], inner: true}
  - {module: down_layers.1, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], weights: fp32, inputs: [1x16x48x48x48], inner: true}
  - {module: down_layers.1.0, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], weights: fp32, inputs: [1x16x48x48x48], inner: true}
  - {module: down_layers.1.1, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], weights: fp32, inputs: [1x32x24x24x24], inner: true}
  - {module: down_layers.1.2, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], weights: fp32, inputs: [1x32x24x24x24], inner: true}
  - {module: down_layers.2, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], weights: fp32, inputs: [1x32x24x24x24], inner: true}
  - {module: down_layers.2.0, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], weights: fp32, inputs: [1x32x24x24x24], inner: true}
  - {module: down_layers.2.1, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], weights: fp32, inputs: [1x64x12x12x12], inner: true}
  - {module: down_layers.2.2, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], weights: fp32, inputs: [1x64x12x12x12], inner: true}
  - {module: down_layers.3, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], weights: fp32, inputs: [1x64x12x12x12], inner: true}
  - {module: down_layers.3.0, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], weights: fp32, inputs: [1x64x12x12x12], inner: true}
  - {module: down_layers.3.1, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], weights: fp32, inputs: [1x128x6x6x6], inner: true}
  - {module: down_layers.3.2, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], weights: fp32, inputs: [1x128x6x6x6], inner: true}
  - {module: down_layers.3.3, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], weights: fp32, inputs: [1x128x6x6x6], inner: true}
  - {module: down_layers.3.4, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], weights: fp32, inputs: [1x128x6x6x6], inner: true}
  - {module: up_samples.0, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], weights: fp32, inputs: [1x128x6x6x6], inner: true}
  - {module: up_samples.0.0, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], weights: fp32, inputs: [1x128x6x6x6], inner: true}
  - {module: up_layers.0, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], weights: fp32, inputs: [1x64x12x12x12], inner: true}
  - {module: up_layers.0.0, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], weights: fp32, inputs: [1x64x12x12x12], inner: true}
  - {module: up_samples.1, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], weights: fp32, inputs: [1x64x12x12x12], inner: true}
  - {module: up_samples.1.0, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], weights: fp32, inputs: [1x64x12x12x12], inner: true}
  - {module: up_layers.1, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], weights: fp32, inputs: [1x32x24x24x24], inner: true}
  - {module: up_layers.1.0, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], weights: fp32, inputs: [1x32x24x24x24], inner: true}
  - {module: up_samples.2, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], weights: fp32, inputs: [1x32x24x24x24], inner: true}
  - {module: up_samples.2.0, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], weights: fp32, inputs: [1x32x24x24x24], inner: true}
  - {module: up_layers.2, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], weights: fp32, inputs: [1x16x48x48x48], inner: true}
  - {module: up_layers.2.0, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], weights: fp32, inputs: [1x16x48x48x48], inner: true}
  - {module: conv_final, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], weights: fp32, inputs: [1x16x48x48x48], inner: true}
  - {module: conv_final.2, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], weights: fp32, inputs: [1x16x48x48x48], inner: true}

# Shows that the file is whole.
end: true
