# An autotune recipe. `autotune show FILE` explains it.
format: 2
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
  down_layers.3.1.norm1: {layout: nchw, precision: bf16, norm_precision: fp32}
  down_layers.3.1.norm2: {layout: nchw, precision: bf16, norm_precision: fp32}
  down_layers.3.1.conv2.conv: {layout: nchw, precision: bf16}
  down_layers.3.2.norm1: {layout: nchw, precision: fp32}
  down_layers.3.2.norm2: {layout: nchw, precision: bf16, norm_precision: fp32}
  down_layers.3.2.conv2.conv: {layout: nchw, precision: bf16}
  down_layers.3.3.norm1: {layout: nchw, precision: fp32}
  down_layers.3.3.norm2: {layout: nchw, precision: bf16, norm_precision: fp32}
  down_layers.3.3.conv2.conv: {layout: nchw, precision: bf16}
  down_layers.3.4.norm1: {layout: nchw, precision: fp32}
  down_layers.3.4.norm2: {layout: nchw, precision: bf16, norm_precision: fp32}
  down_layers.3.4.conv2.conv: {layout: nchw, precision: bf16}
  up_samples.0.0.conv: {layout: nhwc, precision: bf16, conv_kernel: matmul}
  up_layers.0.0.norm1: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  up_layers.0.0.norm2: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  up_layers.0.0.conv2.conv: {layout: nhwc, precision: bf16}
  up_samples.1.0.conv: {layout: nhwc, precision: bf16, conv_kernel: matmul}
  up_layers.1.0.norm1: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  up_layers.1.0.norm2: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  up_layers.1.0.conv2.conv: {layout: nhwc, precision: bf16}
  up_samples.2.0.conv: {layout: nhwc, precision: bf16}
  up_layers.2.0.norm1: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  up_layers.2.0.norm2: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  up_layers.2.0.conv2.conv: {layout: nhwc, precision: bf16}
  conv_final.0: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  conv_final.2.conv: {layout: nhwc, precision: bf16}

# Ops between sites that are fused or kept in NHWC. Delete a name to run those ops stock.
rewrites:
- interpolate up_samples.0.1.upsample_non_trainable
- interpolate up_samples.1.1.upsample_non_trainable
- interpolate up_samples.2.1.upsample_non_trainable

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
  gain_over_stock: {value: 1.327, low: 1.285, high: 1.369}
  gain_over_best_uniform: {value: 1.327, low: 1.285, high: 1.369}
  best_uniform: uniform nchw bf16
  timings:
  - {name: stock, ms: {value: 156.7, low: 149.6, high: 164.2}, samples: 27, peak_mb: 87.91}
  - {name: uniform nchw bf16, ms: {value: 156.7, low: 149.6, high: 164.2}, samples: 27, peak_mb: 87.91}
  - {name: uniform nhwc bf16, ms: {value: 171.0, low: 161.6, high: 180.9}, samples: 3, peak_mb: 87.91}
  - {name: uniform nchw fp32, ms: {value: 266.8, low: 266.8, high: 266.8}, samples: 0, abandoned: true}
  - {name: uniform nhwc fp32, ms: {value: 272.9, low: 272.9, high: 272.9}, samples: 0, abandoned: true}
  - {name: recipe, ms: {value: 117.9, low: 113.4, high: 122.6}, samples: 27, peak_mb: 86.45}
  budget_seconds: 300.0
  tuning_seconds: 47.6
  trials: 20
  conversions:
    stock: 0
    recipe: 4
  alternatives:
    convInit.conv: {nchw bf16 stock: 1.43, nhwc bf16 stock: 0.923, nchw fp32 stock: 'slow: about 24.5 ms, far behind the best choice', nhwc fp32 stock: 'slow: about 25.4 ms, far behind the best choice'}
    down_layers.0.1.norm1: {nchw fp32 stock: 1.14, nhwc fp32 numba fused: 1.05, nchw bf16 stock: 0.654, nhwc bf16 numba fused: 0.691, nhwc fp32 stock: 'slow: about 6.04 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 14 ms, far behind the best choice'}
    down_layers.0.1.conv1.conv: {nchw fp32 stock: 16.2, nchw bf16 stock: 9.92, nhwc bf16 stock: 8.44, nhwc fp32 stock: 'slow: about 322 ms, far behind the best choice'}
    down_layers.0.1.norm2: {nchw fp32 stock: 1.14, nhwc fp32 numba fused: 1.05, nchw bf16 stock: 0.654, nhwc bf16 numba fused: 0.691, nhwc fp32 stock: 'slow: about 6.04 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 14 ms, far behind the best choice'}
    down_layers.0.1.conv2.conv: {nchw fp32 stock: 16.2, nchw bf16 stock: 9.92, nhwc bf16 stock: 8.44, nhwc fp32 stock: 'slow: about 322 ms, far behind the best choice'}
    down_layers.1.0.conv: {nchw fp32 stock: 7.11, nhwc fp32 stock: 5.26, nchw bf16 stock: 4.63, nhwc bf16 stock: 3.43}
    down_layers.1.1.norm1: {nchw fp32 stock: 0.184, nhwc fp32 stock: 0.58, nhwc fp32 numba fused: 0.259, nchw bf16 stock: 0.188, nhwc bf16 numba fused: 0.207, nhwc bf16 stock: 'slow: about 2 ms, far behind the best choice'}
    down_layers.1.1.conv1.conv: {nchw bf16 stock: 3.99, nhwc bf16 stock: 3.29, nchw fp32 stock: 'slow: about 98.7 ms, far behind the best choice', nhwc fp32 stock: 'slow: about 92 ms, far behind the best choice'}
    down_layers.1.1.norm2: {nchw fp32 stock: 0.184, nhwc fp32 stock: 0.58, nhwc fp32 numba fused: 0.259, nchw bf16 stock: 0.188, nhwc bf16 numba fused: 0.207, nhwc bf16 stock: 'slow: about 2 ms, far behind the best choice'}
    down_layers.1.1.conv2.conv: {nchw bf16 stock: 3.99, nhwc bf16 stock: 3.29, nchw fp32 stock: 'slow: about 98.7 ms, far behind the best choice', nhwc fp32 stock: 'slow: about 92 ms, far behind the best choice'}
    down_layers.1.2.norm1: {nchw fp32 stock: 0.184, nhwc fp32 stock: 0.58, nhwc fp32 numba fused: 0.259, nchw bf16 stock: 0.188, nhwc bf16 numba fused: 0.207, nhwc bf16 stock: 'slow: about 2 ms, far behind the best choice'}
    down_layers.1.2.conv1.conv: {nchw bf16 stock: 3.99, nhwc bf16 stock: 3.29, nchw fp32 stock: 'slow: about 98.7 ms, far behind the best choice', nhwc fp32 stock: 'slow: about 92 ms, far behind the best choice'}
    down_layers.1.2.norm2: {nchw fp32 stock: 0.184, nhwc fp32 stock: 0.58, nhwc fp32 numba fused: 0.259, nchw bf16 stock: 0.188, nhwc bf16 numba fused: 0.207, nhwc bf16 stock: 'slow: about 2 ms, far behind the best choice'}
    down_layers.1.2.conv2.conv: {nchw bf16 stock: 3.99, nhwc bf16 stock: 3.29, nchw fp32 stock: 'slow: about 98.7 ms, far behind the best choice', nhwc fp32 stock: 'slow: about 92 ms, far behind the best choice'}
    down_layers.2.0.conv: {nchw bf16 stock: 1.59, nhwc bf16 stock: 1.19, nchw fp32 stock: 'slow: about 6.85 ms, far behind the best choice', nhwc fp32 stock: 'slow: about 7.62 ms, far behind the best choice'}
    down_layers.2.1.norm1: {nchw fp32 stock: 0.0544, nhwc fp32 stock: 0.0665, nhwc fp32 numba fused: 0.0894, nchw bf16 stock: 0.0755, nhwc bf16 stock: 0.31, nhwc bf16 numba fused: 0.12}
    down_layers.2.1.conv1.conv: {nchw bf16 stock: 1.65, nhwc bf16 stock: 1.68, nchw fp32 stock: 'slow: about 22.1 ms, far behind the best choice', nhwc fp32 stock: 'slow: about 16.7 ms, far behind the best choice'}
    down_layers.2.1.norm2: {nchw fp32 stock: 0.0544, nhwc fp32 stock: 0.0665, nhwc fp32 numba fused: 0.0894, nchw bf16 stock: 0.0755, nhwc bf16 stock: 0.31, nhwc bf16 numba fused: 0.12}
    down_layers.2.1.conv2.conv: {nchw bf16 stock: 1.65, nhwc bf16 stock: 1.68, nchw fp32 stock: 'slow: about 22.1 ms, far behind the best choice', nhwc fp32 stock: 'slow: about 16.7 ms, far behind the best choice'}
    down_layers.2.2.norm1: {nchw fp32 stock: 0.0544, nhwc fp32 stock: 0.0665, nhwc fp32 numba fused: 0.0894, nchw bf16 stock: 0.0755, nhwc bf16 stock: 0.31, nhwc bf16 numba fused: 0.12}
    down_layers.2.2.conv1.conv: {nchw bf16 stock: 1.65, nhwc bf16 stock: 1.68, nchw fp32 stock: 'slow: about 22.1 ms, far behind the best choice', nhwc fp32 stock: 'slow: about 16.7 ms, far behind the best choice'}
    down_layers.2.2.norm2: {nchw fp32 stock: 0.0544, nhwc fp32 stock: 0.0665, nhwc fp32 numba fused: 0.0894, nchw bf16 stock: 0.0755, nhwc bf16 stock: 0.31, nhwc bf16 numba fused: 0.12}
    down_layers.2.2.conv2.conv: {nchw bf16 stock: 1.65, nhwc bf16 stock: 1.68, nchw fp32 stock: 'slow: about 22.1 ms, far behind the best choice', nhwc fp32 stock: 'slow: about 16.7 ms, far behind the best choice'}
    down_layers.3.0.conv: {nchw fp32 stock: 4.44, nhwc fp32 stock: 5.04, nchw bf16 stock: 1.02, nhwc bf16 stock: 1.08}
    down_layers.3.1.norm1: {nchw fp32 stock: 0.0367, nhwc fp32 stock: 0.0283, nhwc fp32 numba fused: 0.0599, nchw bf16 stock: 0.073, nhwc bf16 stock: 0.0281, nhwc bf16 numba fused: 0.145}
    down_layers.3.1.conv1.conv: {nchw fp32 stock: 5.09, nhwc fp32 stock: 5.55, nchw bf16 stock: 1.3, nhwc bf16 stock: 1.69}
    down_layers.3.1.norm2: {nchw fp32 stock: 0.0367, nhwc fp32 stock: 0.0283, nhwc fp32 numba fused: 0.0599, nchw bf16 stock: 0.073, nhwc bf16 stock: 0.0281, nhwc bf16 numba fused: 0.145}
    down_layers.3.1.conv2.conv: {nchw fp32 stock: 5.09, nhwc fp32 stock: 5.55, nchw bf16 stock: 1.3, nhwc bf16 stock: 1.69}
    down_layers.3.2.norm1: {nchw fp32 stock: 0.0367, nhwc fp32 stock: 0.0283, nhwc fp32 numba fused: 0.0599, nchw bf16 stock: 0.073, nhwc bf16 stock: 0.0281, nhwc bf16 numba fused: 0.145}
    down_layers.3.2.conv1.conv: {nchw fp32 stock: 5.09, nhwc fp32 stock: 5.55, nchw bf16 stock: 1.3, nhwc bf16 stock: 1.69}
    down_layers.3.2.norm2: {nchw fp32 stock: 0.0367, nhwc fp32 stock: 0.0283, nhwc fp32 numba fused: 0.0599, nchw bf16 stock: 0.073, nhwc bf16 stock: 0.0281, nhwc bf16 numba fused: 0.145}
    down_layers.3.2.conv2.conv: {nchw fp32 stock: 5.09, nhwc fp32 stock: 5.55, nchw bf16 stock: 1.3, nhwc bf16 stock: 1.69}
    down_layers.3.3.norm1: {nchw fp32 stock: 0.0367, nhwc fp32 stock: 0.0283, nhwc fp32 numba fused: 0.0599, nchw bf16 stock: 0.073, nhwc bf16 stock: 0.0281, nhwc bf16 numba fused: 0.145}
    down_layers.3.3.conv1.conv: {nchw fp32 stock: 5.09, nhwc fp32 stock: 5.55, nchw bf16 stock: 1.3, nhwc bf16 stock: 1.69}
    down_layers.3.3.norm2: {nchw fp32 stock: 0.0367, nhwc fp32 stock: 0.0283, nhwc fp32 numba fused: 0.0599, nchw bf16 stock: 0.073, nhwc bf16 stock: 0.0281, nhwc bf16 numba fused: 0.145}
    down_layers.3.3.conv2.conv: {nchw fp32 stock: 5.09, nhwc fp32 stock: 5.55, nchw bf16 stock: 1.3, nhwc bf16 stock: 1.69}
    down_layers.3.4.norm1: {nchw fp32 stock: 0.0367, nhwc fp32 stock: 0.0283, nhwc fp32 numba fused: 0.0599, nchw bf16 stock: 0.073, nhwc bf16 stock: 0.0281, nhwc bf16 numba fused: 0.145}
    down_layers.3.4.conv1.conv: {nchw fp32 stock: 5.09, nhwc fp32 stock: 5.55, nchw bf16 stock: 1.3, nhwc bf16 stock: 1.69}
    down_layers.3.4.norm2: {nchw fp32 stock: 0.0367, nhwc fp32 stock: 0.0283, nhwc fp32 numba fused: 0.0599, nchw bf16 stock: 0.073, nhwc bf16 stock: 0.0281, nhwc bf16 numba fused: 0.145}
    down_layers.3.4.conv2.conv: {nchw fp32 stock: 5.09, nhwc fp32 stock: 5.55, nchw bf16 stock: 1.3, nhwc bf16 stock: 1.69}
    up_samples.0.0.conv: {nchw fp32 stock: 0.144, nhwc fp32 stock: 0.218, nhwc fp32 matmul: 0.143, nchw bf16 stock: 0.234, nhwc bf16 stock: 0.181, nhwc bf16 matmul: 0.156}
    up_layers.0.0.norm1: {nchw fp32 stock: 0.0544, nhwc fp32 stock: 0.0665, nhwc fp32 numba fused: 0.0894, nchw bf16 stock: 0.0755, nhwc bf16 stock: 0.31, nhwc bf16 numba fused: 0.12}
    up_layers.0.0.conv1.conv: {nchw bf16 stock: 1.65, nhwc bf16 stock: 1.68, nchw fp32 stock: 'slow: about 22.1 ms, far behind the best choice', nhwc fp32 stock: 'slow: about 16.7 ms, far behind the best choice'}
    up_layers.0.0.norm2: {nchw fp32 stock: 0.0544, nhwc fp32 stock: 0.0665, nhwc fp32 numba fused: 0.0894, nchw bf16 stock: 0.0755, nhwc bf16 stock: 0.31, nhwc bf16 numba fused: 0.12}
    up_layers.0.0.conv2.conv: {nchw bf16 stock: 1.65, nhwc bf16 stock: 1.68, nchw fp32 stock: 'slow: about 22.1 ms, far behind the best choice', nhwc fp32 stock: 'slow: about 16.7 ms, far behind the best choice'}
    up_samples.1.0.conv: {nchw fp32 stock: 0.271, nhwc fp32 stock: 0.563, nhwc fp32 matmul: 0.226, nchw bf16 stock: 0.502, nhwc bf16 stock: 0.203, nhwc bf16 matmul: 0.178}
    up_layers.1.0.norm1: {nchw fp32 stock: 0.184, nhwc fp32 stock: 0.58, nhwc fp32 numba fused: 0.259, nchw bf16 stock: 0.188, nhwc bf16 numba fused: 0.207, nhwc bf16 stock: 'slow: about 2 ms, far behind the best choice'}
    up_layers.1.0.conv1.conv: {nchw bf16 stock: 3.99, nhwc bf16 stock: 3.29, nchw fp32 stock: 'slow: about 98.7 ms, far behind the best choice', nhwc fp32 stock: 'slow: about 92 ms, far behind the best choice'}
    up_layers.1.0.norm2: {nchw fp32 stock: 0.184, nhwc fp32 stock: 0.58, nhwc fp32 numba fused: 0.259, nchw bf16 stock: 0.188, nhwc bf16 numba fused: 0.207, nhwc bf16 stock: 'slow: about 2 ms, far behind the best choice'}
    up_layers.1.0.conv2.conv: {nchw bf16 stock: 3.99, nhwc bf16 stock: 3.29, nchw fp32 stock: 'slow: about 98.7 ms, far behind the best choice', nhwc fp32 stock: 'slow: about 92 ms, far behind the best choice'}
    up_samples.2.0.conv: {nchw fp32 stock: 0.943, nhwc fp32 stock: 1.8, nhwc fp32 matmul: 0.726, nchw bf16 stock: 0.945, nhwc bf16 stock: 0.259, nhwc bf16 matmul: 0.305}
    up_layers.2.0.norm1: {nchw fp32 stock: 1.14, nhwc fp32 numba fused: 1.05, nchw bf16 stock: 0.654, nhwc bf16 numba fused: 0.691, nhwc fp32 stock: 'slow: about 6.04 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 14 ms, far behind the best choice'}
    up_layers.2.0.conv1.conv: {nchw fp32 stock: 16.2, nchw bf16 stock: 9.92, nhwc bf16 stock: 8.44, nhwc fp32 stock: 'slow: about 322 ms, far behind the best choice'}
    up_layers.2.0.norm2: {nchw fp32 stock: 1.14, nhwc fp32 numba fused: 1.05, nchw bf16 stock: 0.654, nhwc bf16 numba fused: 0.691, nhwc fp32 stock: 'slow: about 6.04 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 14 ms, far behind the best choice'}
    up_layers.2.0.conv2.conv: {nchw fp32 stock: 16.2, nchw bf16 stock: 9.92, nhwc bf16 stock: 8.44, nhwc fp32 stock: 'slow: about 322 ms, far behind the best choice'}
    conv_final.0: {nchw fp32 stock: 1.14, nhwc fp32 numba fused: 1.05, nchw bf16 stock: 0.654, nhwc bf16 numba fused: 0.691, nhwc fp32 stock: 'slow: about 6.04 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 14 ms, far behind the best choice'}
    conv_final.2.conv: {nhwc fp32 stock: 2.32, nhwc fp32 matmul: 2.44, nhwc bf16 stock: 0.609, nhwc bf16 matmul: 1.18, nchw fp32 stock: 'slow: about 5.65 ms, far behind the best choice', nchw bf16 stock: 'slow: about 4.85 ms, far behind the best choice'}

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
  rewrites:
    interpolate up_samples.0.1.upsample_non_trainable: {kind: interpolate, module: up_samples.0.1.upsample_non_trainable, layers: [up_samples.0.0.conv], settings: {channels: [64]}}
    interpolate up_samples.1.1.upsample_non_trainable: {kind: interpolate, module: up_samples.1.1.upsample_non_trainable, layers: [up_samples.1.0.conv], settings: {channels: [32]}}
    interpolate up_samples.2.1.upsample_non_trainable: {kind: interpolate, module: up_samples.2.1.upsample_non_trainable, layers: [up_samples.2.0.conv], settings: {channels: [16]}}

# Shows that the file is whole.
end: true
