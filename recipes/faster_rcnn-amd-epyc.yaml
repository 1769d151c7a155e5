# An autotune recipe. `autotune show FILE` explains it.
format: 2
model: Detector
precision: bf16-mixed

# Yours to edit. A site is a norm with its convolution; delete its line to run it stock.
# layout: nchw or nhwc. precision: fp32, bf16 or fp16.
# Optional: kernel, conv_kernel, fuse, norm_layout, norm_precision.
sites:
  detector.backbone.body.bn1: {layout: nchw, precision: bf16, norm_precision: fp32}
  detector.backbone.body.layer1.0.bn1: {layout: nchw, precision: bf16, norm_precision: fp32}
  detector.backbone.body.layer1.0.bn2: {layout: nchw, precision: bf16, norm_precision: fp32}
  detector.backbone.body.layer1.0.bn3: {layout: nchw, precision: bf16, norm_precision: fp32}
  detector.backbone.body.layer1.0.downsample.1: {layout: nchw, precision: bf16, norm_precision: fp32}
  detector.backbone.body.layer1.1.bn1: {layout: nchw, precision: bf16, norm_precision: fp32}
  detector.backbone.body.layer1.1.bn2: {layout: nchw, precision: bf16, norm_precision: fp32}
  detector.backbone.body.layer1.1.bn3: {layout: nchw, precision: bf16, norm_precision: fp32}
  detector.backbone.body.layer1.2.bn1: {layout: nchw, precision: bf16, norm_precision: fp32}
  detector.backbone.body.layer1.2.bn2: {layout: nchw, precision: bf16, norm_precision: fp32}
  detector.backbone.body.layer1.2.bn3: {layout: nchw, precision: bf16, norm_precision: fp32}
  detector.backbone.body.layer2.0.bn1: {layout: nchw, precision: bf16, norm_precision: fp32}
  detector.backbone.body.layer2.0.bn2: {layout: nchw, precision: bf16, norm_precision: fp32}
  detector.backbone.body.layer2.0.bn3: {layout: nchw, precision: bf16, norm_precision: fp32}
  detector.backbone.body.layer2.0.downsample.1: {layout: nchw, precision: bf16, norm_precision: fp32}
  detector.backbone.body.layer2.1.bn1: {layout: nchw, precision: bf16, norm_precision: fp32}
  detector.backbone.body.layer2.1.bn2: {layout: nchw, precision: bf16, norm_precision: fp32}
  detector.backbone.body.layer2.1.bn3: {layout: nchw, precision: bf16, norm_precision: fp32}
  detector.backbone.body.layer2.2.bn1: {layout: nchw, precision: bf16, norm_precision: fp32}
  detector.backbone.body.layer2.2.bn2: {layout: nchw, precision: bf16, norm_precision: fp32}
  detector.backbone.body.layer2.2.bn3: {layout: nchw, precision: bf16, norm_precision: fp32}
  detector.backbone.body.layer2.3.bn1: {layout: nchw, precision: bf16, norm_precision: fp32}
  detector.backbone.body.layer2.3.bn2: {layout: nchw, precision: bf16, norm_precision: fp32}
  detector.backbone.body.layer2.3.bn3: {layout: nchw, precision: bf16, norm_precision: fp32}
  detector.backbone.body.layer3.0.bn1: {layout: nchw, precision: bf16, norm_precision: fp32}
  detector.backbone.body.layer3.0.bn2: {layout: nchw, precision: bf16, norm_precision: fp32}
  detector.backbone.body.layer3.0.bn3: {layout: nchw, precision: bf16, norm_precision: fp32}
  detector.backbone.body.layer3.0.downsample.1: {layout: nchw, precision: bf16, norm_precision: fp32}
  detector.backbone.body.layer3.1.bn1: {layout: nchw, precision: bf16, norm_precision: fp32}
  detector.backbone.body.layer3.1.bn2: {layout: nchw, precision: bf16, norm_precision: fp32}
  detector.backbone.body.layer3.1.bn3: {layout: nchw, precision: bf16, norm_precision: fp32}
  detector.backbone.body.layer3.2.bn1: {layout: nchw, precision: bf16, norm_precision: fp32}
  detector.backbone.body.layer3.2.bn2: {layout: nchw, precision: bf16, norm_precision: fp32}
  detector.backbone.body.layer3.2.bn3: {layout: nchw, precision: bf16, norm_precision: fp32}
  detector.backbone.body.layer3.3.bn1: {layout: nchw, precision: bf16, norm_precision: fp32}
  detector.backbone.body.layer3.3.bn2: {layout: nchw, precision: bf16, norm_precision: fp32}
  detector.backbone.body.layer3.3.bn3: {layout: nchw, precision: bf16, norm_precision: fp32}
  detector.backbone.body.layer3.4.bn1: {layout: nchw, precision: bf16, norm_precision: fp32}
  detector.backbone.body.layer3.4.bn2: {layout: nchw, precision: bf16, norm_precision: fp32}
  detector.backbone.body.layer3.4.bn3: {layout: nchw, precision: bf16, norm_precision: fp32}
  detector.backbone.body.layer3.5.bn1: {layout: nchw, precision: bf16, norm_precision: fp32}
  detector.backbone.body.layer3.5.bn2: {layout: nchw, precision: bf16, norm_precision: fp32}
  detector.backbone.body.layer3.5.bn3: {layout: nchw, precision: bf16, norm_precision: fp32}
  detector.backbone.body.layer4.0.bn1: {layout: nchw, precision: bf16, norm_precision: fp32}
  detector.backbone.body.layer4.0.bn2: {layout: nchw, precision: bf16, norm_precision: fp32}
  detector.backbone.body.layer4.0.bn3: {layout: nchw, precision: bf16, norm_precision: fp32}
  detector.backbone.body.layer4.0.downsample.1: {layout: nchw, precision: bf16, norm_precision: fp32}
  detector.backbone.body.layer4.1.bn1: {layout: nchw, precision: bf16, norm_precision: fp32}
  detector.backbone.body.layer4.1.bn2: {layout: nchw, precision: bf16, norm_precision: fp32}
  detector.backbone.body.layer4.1.bn3: {layout: nchw, precision: bf16, norm_precision: fp32}
  detector.backbone.body.layer4.2.bn1: {layout: nchw, precision: bf16, norm_precision: fp32}
  detector.backbone.body.layer4.2.bn2: {layout: nchw, precision: bf16, norm_precision: fp32}
  detector.backbone.body.layer4.2.bn3: {layout: nchw, precision: bf16, norm_precision: fp32}
  detector.backbone.fpn.inner_blocks.3.0: {layout: nchw, precision: bf16}
  detector.backbone.fpn.layer_blocks.3.0: {layout: nchw, precision: bf16}
  detector.backbone.fpn.inner_blocks.2.0: {layout: nchw, precision: bf16}
  detector.backbone.fpn.layer_blocks.2.0: {layout: nchw, precision: bf16}
  detector.backbone.fpn.inner_blocks.1.0: {layout: nchw, precision: bf16}
  detector.backbone.fpn.layer_blocks.1.0: {layout: nchw, precision: bf16}
  detector.backbone.fpn.inner_blocks.0.0: {layout: nchw, precision: bf16}
  detector.backbone.fpn.layer_blocks.0.0: {layout: nchw, precision: bf16}
  detector.rpn.head.conv.0.0: {layout: nchw, precision: bf16}
  detector.rpn.head.cls_logits: {layout: nchw, precision: bf16}
  detector.rpn.head.bbox_pred: {layout: nchw, precision: bf16}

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
  status: no gain
  best_uniform: uniform nchw bf16
  timings:
  - {name: stock, ms: {value: 306.5, low: 293.6, high: 319.9}, samples: 41, peak_mb: 355.23}
  - {name: uniform nchw bf16, ms: {value: 306.5, low: 293.6, high: 319.9}, samples: 41, peak_mb: 355.23}
  - {name: uniform nhwc bf16, ms: {value: 314.9, low: 295.8, high: 335.2}, samples: 24, peak_mb: 355.23}
  - {name: uniform nchw fp32, ms: {value: 402.7, low: 342.3, high: 473.8}, samples: 3, peak_mb: 339.95}
  - {name: uniform nhwc fp32, ms: {value: 393.7, low: 370.2, high: 418.8}, samples: 3, peak_mb: 339.95}
  budget_seconds: 300.0
  tuning_seconds: 147.3
  trials: 13
  conversions:
    stock: 0
  notes:
  - The best plan measured 1.00x of stock's speed (0.97 to 1.04), which is no proven gain.
  alternatives:
    detector.backbone.body.conv1: {nchw fp32 stock: 2.2, nhwc fp32 stock: 1.0, nchw bf16 stock: 0.84, nhwc bf16 stock: 0.707}
    detector.backbone.body.bn1: {nchw fp32 stock: 0.185, nhwc fp32 stock: 0.184, nhwc fp32 numba_frozen fused: 0.0877, nchw bf16 stock: 0.461, nhwc bf16 stock: 0.565, nhwc bf16 numba_frozen fused: 0.129}
    detector.backbone.body.layer1.0.conv1: {nchw fp32 stock: 0.262, nhwc fp32 stock: 0.131, nhwc fp32 matmul: 0.313, nchw bf16 stock: 0.3, nhwc bf16 stock: 0.0828, nhwc bf16 matmul: 0.0857}
    detector.backbone.body.layer1.0.bn1: {nchw fp32 stock: 0.078, nhwc fp32 stock: 0.0972, nhwc fp32 numba_frozen fused: 0.0154, nchw bf16 stock: 0.164, nhwc bf16 stock: 0.153, nhwc bf16 numba_frozen fused: 0.0178}
    detector.backbone.body.layer1.0.conv2: {nchw fp32 stock: 1.67, nhwc fp32 stock: 1.59, nchw bf16 stock: 0.534, nhwc bf16 stock: 0.435}
    detector.backbone.body.layer1.0.bn2: {nchw fp32 stock: 0.078, nhwc fp32 stock: 0.0972, nhwc fp32 numba_frozen fused: 0.0154, nchw bf16 stock: 0.164, nhwc bf16 stock: 0.153, nhwc bf16 numba_frozen fused: 0.0178}
    detector.backbone.body.layer1.0.conv3: {nchw fp32 stock: 0.695, nhwc fp32 stock: 0.399, nhwc fp32 matmul: 1.07, nchw bf16 stock: 0.601, nhwc bf16 stock: 0.231, nhwc bf16 matmul: 0.356}
    detector.backbone.body.layer1.0.bn3: {nchw fp32 stock: 0.238, nhwc fp32 stock: 0.304, nhwc fp32 numba_frozen: 0.091, nchw bf16 stock: 0.426, nhwc bf16 stock: 0.431, nhwc bf16 numba_frozen: 0.0941}
    detector.backbone.body.layer1.0.downsample.0: {nchw fp32 stock: 0.695, nhwc fp32 stock: 0.399, nhwc fp32 matmul: 1.07, nchw bf16 stock: 0.601, nhwc bf16 stock: 0.231, nhwc bf16 matmul: 0.356}
    detector.backbone.body.layer1.0.downsample.1: {nchw fp32 stock: 0.238, nhwc fp32 stock: 0.304, nhwc fp32 numba_frozen: 0.091, nchw bf16 stock: 0.426, nhwc bf16 stock: 0.431, nhwc bf16 numba_frozen: 0.0941}
    detector.backbone.body.layer1.1.conv1: {nchw fp32 stock: 0.698, nhwc fp32 stock: 0.569, nhwc fp32 matmul: 0.965, nchw bf16 stock: 0.546, nhwc bf16 stock: 0.202, nhwc bf16 matmul: 0.249}
    detector.backbone.body.layer1.1.bn1: {nchw fp32 stock: 0.078, nhwc fp32 stock: 0.0972, nhwc fp32 numba_frozen fused: 0.0154, nchw bf16 stock: 0.164, nhwc bf16 stock: 0.153, nhwc bf16 numba_frozen fused: 0.0178}
    detector.backbone.body.layer1.1.conv2: {nchw fp32 stock: 1.67, nhwc fp32 stock: 1.59, nchw bf16 stock: 0.534, nhwc bf16 stock: 0.435}
    detector.backbone.body.layer1.1.bn2: {nchw fp32 stock: 0.078, nhwc fp32 stock: 0.0972, nhwc fp32 numba_frozen fused: 0.0154, nchw bf16 stock: 0.164, nhwc bf16 stock: 0.153, nhwc bf16 numba_frozen fused: 0.0178}
    detector.backbone.body.layer1.1.conv3: {nchw fp32 stock: 0.695, nhwc fp32 stock: 0.399, nhwc fp32 matmul: 1.07, nchw bf16 stock: 0.601, nhwc bf16 stock: 0.231, nhwc bf16 matmul: 0.356}
    detector.backbone.body.layer1.1.bn3: {nchw fp32 stock: 0.238, nhwc fp32 stock: 0.304, nhwc fp32 numba_frozen: 0.091, nchw bf16 stock: 0.426, nhwc bf16 stock: 0.431, nhwc bf16 numba_frozen: 0.0941}
    detector.backbone.body.layer1.2.conv1: {nchw fp32 stock: 0.698, nhwc fp32 stock: 0.569, nhwc fp32 matmul: 0.965, nchw bf16 stock: 0.546, nhwc bf16 stock: 0.202, nhwc bf16 matmul: 0.249}
    detector.backbone.body.layer1.2.bn1: {nchw fp32 stock: 0.078, nhwc fp32 stock: 0.0972, nhwc fp32 numba_frozen fused: 0.0154, nchw bf16 stock: 0.164, nhwc bf16 stock: 0.153, nhwc bf16 numba_frozen fused: 0.0178}
    detector.backbone.body.layer1.2.conv2: {nchw fp32 stock: 1.67, nhwc fp32 stock: 1.59, nchw bf16 stock: 0.534, nhwc bf16 stock: 0.435}
    detector.backbone.body.layer1.2.bn2: {nchw fp32 stock: 0.078, nhwc fp32 stock: 0.0972, nhwc fp32 numba_frozen fused: 0.0154, nchw bf16 stock: 0.164, nhwc bf16 stock: 0.153, nhwc bf16 numba_frozen fused: 0.0178}
    detector.backbone.body.layer1.2.conv3: {nchw fp32 stock: 0.695, nhwc fp32 stock: 0.399, nhwc fp32 matmul: 1.07, nchw bf16 stock: 0.601, nhwc bf16 stock: 0.231, nhwc bf16 matmul: 0.356}
    detector.backbone.body.layer1.2.bn3: {nchw fp32 stock: 0.238, nhwc fp32 stock: 0.304, nhwc fp32 numba_frozen: 0.091, nchw bf16 stock: 0.426, nhwc bf16 stock: 0.431, nhwc bf16 numba_frozen: 0.0941}
    detector.backbone.body.layer2.0.conv1: {nchw fp32 stock: 4.1, nhwc fp32 stock: 3.44, nchw bf16 stock: 1.78, nhwc bf16 stock: 1.12, nhwc bf16 matmul: 1.06, nhwc fp32 matmul: 'slow: about 6.57 ms, far behind the best choice'}
    detector.backbone.body.layer2.0.bn1: {nchw fp32 stock: 0.191, nhwc fp32 stock: 0.22, nhwc fp32 numba_frozen fused: 0.337, nchw bf16 stock: 0.536, nhwc bf16 stock: 0.533, nhwc bf16 numba_frozen fused: 0.231}
    detector.backbone.body.layer2.0.conv2: {nchw fp32 stock: 7.22, nhwc fp32 stock: 6.54, nchw bf16 stock: 2.49, nhwc bf16 stock: 2.19}
    detector.backbone.body.layer2.0.bn2: {nchw fp32 stock: 0.117, nhwc fp32 stock: 0.124, nhwc fp32 numba_frozen fused: 0.146, nchw bf16 stock: 0.213, nhwc bf16 stock: 0.228, nhwc bf16 numba_frozen fused: 0.194}
    detector.backbone.body.layer2.0.conv3: {nchw fp32 stock: 2.09, nhwc fp32 stock: 1.83, nhwc fp32 matmul: 3.75, nchw bf16 stock: 1.86, nhwc bf16 stock: 0.875, nhwc bf16 matmul: 0.862}
    detector.backbone.body.layer2.0.bn3: {nchw fp32 stock: 0.153, nhwc fp32 stock: 0.158, nhwc fp32 numba_frozen: 0.178, nchw bf16 stock: 0.546, nhwc bf16 stock: 0.55, nhwc bf16 numba_frozen: 0.184}
    detector.backbone.body.layer2.0.downsample.0: {nchw fp32 stock: 4.3, nhwc fp32 stock: 3.65, nhwc fp32 matmul: 4.07, nchw bf16 stock: 2.16, nhwc bf16 stock: 1.09, nhwc bf16 matmul: 1.08}
    detector.backbone.body.layer2.0.downsample.1: {nchw fp32 stock: 0.153, nhwc fp32 stock: 0.158, nhwc fp32 numba_frozen: 0.178, nchw bf16 stock: 0.546, nhwc bf16 stock: 0.55, nhwc bf16 numba_frozen: 0.184}
    detector.backbone.body.layer2.1.conv1: {nchw fp32 stock: 1.59, nhwc fp32 stock: 1.55, nhwc fp32 matmul: 3.03, nchw bf16 stock: 1.46, nhwc bf16 stock: 1.03, nhwc bf16 matmul: 0.953}
    detector.backbone.body.layer2.1.bn1: {nchw fp32 stock: 0.117, nhwc fp32 stock: 0.124, nhwc fp32 numba_frozen fused: 0.146, nchw bf16 stock: 0.213, nhwc bf16 stock: 0.228, nhwc bf16 numba_frozen fused: 0.194}
    detector.backbone.body.layer2.1.conv2: {nchw fp32 stock: 5.63, nhwc fp32 stock: 5.44, nchw bf16 stock: 1.65, nhwc bf16 stock: 1.79}
    detector.backbone.body.layer2.1.bn2: {nchw fp32 stock: 0.117, nhwc fp32 stock: 0.124, nhwc fp32 numba_frozen fused: 0.146, nchw bf16 stock: 0.213, nhwc bf16 stock: 0.228, nhwc bf16 numba_frozen fused: 0.194}
    detector.backbone.body.layer2.1.conv3: {nchw fp32 stock: 2.09, nhwc fp32 stock: 1.83, nhwc fp32 matmul: 3.75, nchw bf16 stock: 1.86, nhwc bf16 stock: 0.875, nhwc bf16 matmul: 0.862}
    detector.backbone.body.layer2.1.bn3: {nchw fp32 stock: 0.153, nhwc fp32 stock: 0.158, nhwc fp32 numba_frozen: 0.178, nchw bf16 stock: 0.546, nhwc bf16 stock: 0.55, nhwc bf16 numba_frozen: 0.184}
    detector.backbone.body.layer2.2.conv1: {nchw fp32 stock: 1.59, nhwc fp32 stock: 1.55, nhwc fp32 matmul: 3.03, nchw bf16 stock: 1.46, nhwc bf16 stock: 1.03, nhwc bf16 matmul: 0.953}
    detector.backbone.body.layer2.2.bn1: {nchw fp32 stock: 0.117, nhwc fp32 stock: 0.124, nhwc fp32 numba_frozen fused: 0.146, nchw bf16 stock: 0.213, nhwc bf16 stock: 0.228, nhwc bf16 numba_frozen fused: 0.194}
    detector.backbone.body.layer2.2.conv2: {nchw fp32 stock: 5.63, nhwc fp32 stock: 5.44, nchw bf16 stock: 1.65, nhwc bf16 stock: 1.79}
    detector.backbone.body.layer2.2.bn2: {nchw fp32 stock: 0.117, nhwc fp32 stock: 0.124, nhwc fp32 numba_frozen fused: 0.146, nchw bf16 stock: 0.213, nhwc bf16 stock: 0.228, nhwc bf16 numba_frozen fused: 0.194}
    detector.backbone.body.layer2.2.conv3: {nchw fp32 stock: 2.09, nhwc fp32 stock: 1.83, nhwc fp32 matmul: 3.75, nchw bf16 stock: 1.86, nhwc bf16 stock: 0.875, nhwc bf16 matmul: 0.862}
    detector.backbone.body.layer2.2.bn3: {nchw fp32 stock: 0.153, nhwc fp32 stock: 0.158, nhwc fp32 numba_frozen: 0.178, nchw bf16 stock: 0.546, nhwc bf16 stock: 0.55, nhwc bf16 numba_frozen: 0.184}
    detector.backbone.body.layer2.3.conv1: {nchw fp32 stock: 1.59, nhwc fp32 stock: 1.55, nhwc fp32 matmul: 3.03, nchw bf16 stock: 1.46, nhwc bf16 stock: 1.03, nhwc bf16 matmul: 0.953}
    detector.backbone.body.layer2.3.bn1: {nchw fp32 stock: 0.117, nhwc fp32 stock: 0.124, nhwc fp32 numba_frozen fused: 0.146, nchw bf16 stock: 0.213, nhwc bf16 stock: 0.228, nhwc bf16 numba_frozen fused: 0.194}
    detector.backbone.body.layer2.3.conv2: {nchw fp32 stock: 5.63, nhwc fp32 stock: 5.44, nchw bf16 stock: 1.65, nhwc bf16 stock: 1.79}
    detector.backbone.body.layer2.3.bn2: {nchw fp32 stock: 0.117, nhwc fp32 stock: 0.124, nhwc fp32 numba_frozen fused: 0.146, nchw bf16 stock: 0.213, nhwc bf16 stock: 0.228, nhwc bf16 numba_frozen fused: 0.194}
    detector.backbone.body.layer2.3.conv3: {nchw fp32 stock: 2.09, nhwc fp32 stock: 1.83, nhwc fp32 matmul: 3.75, nchw bf16 stock: 1.86, nhwc bf16 stock: 0.875, nhwc bf16 matmul: 0.862}
    detector.backbone.body.layer2.3.bn3: {nchw fp32 stock: 0.153, nhwc fp32 stock: 0.158, nhwc fp32 numba_frozen: 0.178, nchw bf16 stock: 0.546, nhwc bf16 stock: 0.55, nhwc bf16 numba_frozen: 0.184}
    detector.backbone.body.layer3.0.conv1: {nchw fp32 stock: 2.94, nhwc fp32 stock: 2.6, nhwc fp32 matmul: 5.68, nchw bf16 stock: 2.08, nhwc bf16 stock: 1.71, nhwc bf16 matmul: 1.55}
    detector.backbone.body.layer3.0.bn1: {nchw fp32 stock: 0.181, nhwc fp32 stock: 0.184, nhwc fp32 numba_frozen fused: 0.181, nchw bf16 stock: 0.294, nhwc bf16 stock: 0.335, nhwc bf16 numba_frozen fused: 0.103}
    detector.backbone.body.layer3.0.conv2: {nchw fp32 stock: 4.28, nhwc fp32 stock: 7.07, nchw bf16 stock: 2.92, nhwc bf16 stock: 3.51}
    detector.backbone.body.layer3.0.bn2: {nchw fp32 stock: 0.0869, nhwc fp32 stock: 0.0702, nhwc fp32 numba_frozen fused: 0.0686, nchw bf16 stock: 0.0977, nhwc bf16 stock: 0.0911, nhwc bf16 numba_frozen fused: 0.055}
    detector.backbone.body.layer3.0.conv3: {nchw fp32 stock: 1.73, nhwc fp32 stock: 1.6, nhwc fp32 matmul: 2.94, nchw bf16 stock: 1.39, nhwc bf16 stock: 1.21, nhwc bf16 matmul: 0.852}
    detector.backbone.body.layer3.0.bn3: {nchw fp32 stock: 0.158, nhwc fp32 stock: 0.183, nhwc fp32 numba_frozen: 0.182, nchw bf16 stock: 0.325, nhwc bf16 stock: 0.301, nhwc bf16 numba_frozen: 0.164}
    detector.backbone.body.layer3.0.downsample.0: {nchw fp32 stock: 4.16, nhwc fp32 stock: 3.32, nhwc fp32 matmul: 6.07, nchw bf16 stock: 2.58, nhwc bf16 stock: 2.4, nhwc bf16 matmul: 2.02}
    detector.backbone.body.layer3.0.downsample.1: {nchw fp32 stock: 0.158, nhwc fp32 stock: 0.183, nhwc fp32 numba_frozen: 0.182, nchw bf16 stock: 0.325, nhwc bf16 stock: 0.301, nhwc bf16 numba_frozen: 0.164}
    detector.backbone.body.layer3.1.conv1: {nchw fp32 stock: 2.27, nhwc fp32 stock: 2.09, nhwc fp32 matmul: 3.03, nchw bf16 stock: 1.27, nhwc bf16 stock: 1.2, nhwc bf16 matmul: 1.03}
    detector.backbone.body.layer3.1.bn1: {nchw fp32 stock: 0.0869, nhwc fp32 stock: 0.0702, nhwc fp32 numba_frozen fused: 0.0686, nchw bf16 stock: 0.0977, nhwc bf16 stock: 0.0911, nhwc bf16 numba_frozen fused: 0.055}
    detector.backbone.body.layer3.1.conv2: {nchw fp32 stock: 5.9, nhwc fp32 stock: 6.12, nchw bf16 stock: 2.18, nhwc bf16 stock: 3.02}
    detector.backbone.body.layer3.1.bn2: {nchw fp32 stock: 0.0869, nhwc fp32 stock: 0.0702, nhwc fp32 numba_frozen fused: 0.0686, nchw bf16 stock: 0.0977, nhwc bf16 stock: 0.0911, nhwc bf16 numba_frozen fused: 0.055}
    detector.backbone.body.layer3.1.conv3: {nchw fp32 stock: 1.73, nhwc fp32 stock: 1.6, nhwc fp32 matmul: 2.94, nchw bf16 stock: 1.39, nhwc bf16 stock: 1.21, nhwc bf16 matmul: 0.852}
    detector.backbone.body.layer3.1.bn3: {nchw fp32 stock: 0.158, nhwc fp32 stock: 0.183, nhwc fp32 numba_frozen: 0.182, nchw bf16 stock: 0.325, nhwc bf16 stock: 0.301, nhwc bf16 numba_frozen: 0.164}
    detector.backbone.body.layer3.2.conv1: {nchw fp32 stock: 2.27, nhwc fp32 stock: 2.09, nhwc fp32 matmul: 3.03, nchw bf16 stock: 1.27, nhwc bf16 stock: 1.2, nhwc bf16 matmul: 1.03}
    detector.backbone.body.layer3.2.bn1: {nchw fp32 stock: 0.0869, nhwc fp32 stock: 0.0702, nhwc fp32 numba_frozen fused: 0.0686, nchw bf16 stock: 0.0977, nhwc bf16 stock: 0.0911, nhwc bf16 numba_frozen fused: 0.055}
    detector.backbone.body.layer3.2.conv2: {nchw fp32 stock: 5.9, nhwc fp32 stock: 6.12, nchw bf16 stock: 2.18, nhwc bf16 stock: 3.02}
    detector.backbone.body.layer3.2.bn2: {nchw fp32 stock: 0.0869, nhwc fp32 stock: 0.0702, nhwc fp32 numba_frozen fused: 0.0686, nchw bf16 stock: 0.0977, nhwc bf16 stock: 0.0911, nhwc bf16 numba_frozen fused: 0.055}
    detector.backbone.body.layer3.2.conv3: {nchw fp32 stock: 1.73, nhwc fp32 stock: 1.6, nhwc fp32 matmul: 2.94, nchw bf16 stock: 1.39, nhwc bf16 stock: 1.21, nhwc bf16 matmul: 0.852}
    detector.backbone.body.layer3.2.bn3: {nchw fp32 stock: 0.158, nhwc fp32 stock: 0.183, nhwc fp32 numba_frozen: 0.182, nchw bf16 stock: 0.325, nhwc bf16 stock: 0.301, nhwc bf16 numba_frozen: 0.164}
    detector.backbone.body.layer3.3.conv1: {nchw fp32 stock: 2.27, nhwc fp32 stock: 2.09, nhwc fp32 matmul: 3.03, nchw bf16 stock: 1.27, nhwc bf16 stock: 1.2, nhwc bf16 matmul: 1.03}
    detector.backbone.body.layer3.3.bn1: {nchw fp32 stock: 0.0869, nhwc fp32 stock: 0.0702, nhwc fp32 numba_frozen fused: 0.0686, nchw bf16 stock: 0.0977, nhwc bf16 stock: 0.0911, nhwc bf16 numba_frozen fused: 0.055}
    detector.backbone.body.layer3.3.conv2: {nchw fp32 stock: 5.9, nhwc fp32 stock: 6.12, nchw bf16 stock: 2.18, nhwc bf16 stock: 3.02}
    detector.backbone.body.layer3.3.bn2: {nchw fp32 stock: 0.0869, nhwc fp32 stock: 0.0702, nhwc fp32 numba_frozen fused: 0.0686, nchw bf16 stock: 0.0977, nhwc bf16 stock: 0.0911, nhwc bf16 numba_frozen fused: 0.055}
    detector.backbone.body.layer3.3.conv3: {nchw fp32 stock: 1.73, nhwc fp32 stock: 1.6, nhwc fp32 matmul: 2.94, nchw bf16 stock: 1.39, nhwc bf16 stock: 1.21, nhwc bf16 matmul: 0.852}
    detector.backbone.body.layer3.3.bn3: {nchw fp32 stock: 0.158, nhwc fp32 stock: 0.183, nhwc fp32 numba_frozen: 0.182, nchw bf16 stock: 0.325, nhwc bf16 stock: 0.301, nhwc bf16 numba_frozen: 0.164}
    detector.backbone.body.layer3.4.conv1: {nchw fp32 stock: 2.27, nhwc fp32 stock: 2.09, nhwc fp32 matmul: 3.03, nchw bf16 stock: 1.27, nhwc bf16 stock: 1.2, nhwc bf16 matmul: 1.03}
    detector.backbone.body.layer3.4.bn1: {nchw fp32 stock: 0.0869, nhwc fp32 stock: 0.0702, nhwc fp32 numba_frozen fused: 0.0686, nchw bf16 stock: 0.0977, nhwc bf16 stock: 0.0911, nhwc bf16 numba_frozen fused: 0.055}
    detector.backbone.body.layer3.4.conv2: {nchw fp32 stock: 5.9, nhwc fp32 stock: 6.12, nchw bf16 stock: 2.18, nhwc bf16 stock: 3.02}
    detector.backbone.body.layer3.4.bn2: {nchw fp32 stock: 0.0869, nhwc fp32 stock: 0.0702, nhwc fp32 numba_frozen fused: 0.0686, nchw bf16 stock: 0.0977, nhwc bf16 stock: 0.0911, nhwc bf16 numba_frozen fused: 0.055}
    detector.backbone.body.layer3.4.conv3: {nchw fp32 stock: 1.73, nhwc fp32 stock: 1.6, nhwc fp32 matmul: 2.94, nchw bf16 stock: 1.39, nhwc bf16 stock: 1.21, nhwc bf16 matmul: 0.852}
    detector.backbone.body.layer3.4.bn3: {nchw fp32 stock: 0.158, nhwc fp32 stock: 0.183, nhwc fp32 numba_frozen: 0.182, nchw bf16 stock: 0.325, nhwc bf16 stock: 0.301, nhwc bf16 numba_frozen: 0.164}
    detector.backbone.body.layer3.5.conv1: {nchw fp32 stock: 2.27, nhwc fp32 stock: 2.09, nhwc fp32 matmul: 3.03, nchw bf16 stock: 1.27, nhwc bf16 stock: 1.2, nhwc bf16 matmul: 1.03}
    detector.backbone.body.layer3.5.bn1: {nchw fp32 stock: 0.0869, nhwc fp32 stock: 0.0702, nhwc fp32 numba_frozen fused: 0.0686, nchw bf16 stock: 0.0977, nhwc bf16 stock: 0.0911, nhwc bf16 numba_frozen fused: 0.055}
    detector.backbone.body.layer3.5.conv2: {nchw fp32 stock: 5.9, nhwc fp32 stock: 6.12, nchw bf16 stock: 2.18, nhwc bf16 stock: 3.02}
    detector.backbone.body.layer3.5.bn2: {nchw fp32 stock: 0.0869, nhwc fp32 stock: 0.0702, nhwc fp32 numba_frozen fused: 0.0686, nchw bf16 stock: 0.0977, nhwc bf16 stock: 0.0911, nhwc bf16 numba_frozen fused: 0.055}
    detector.backbone.body.layer3.5.conv3: {nchw fp32 stock: 1.73, nhwc fp32 stock: 1.6, nhwc fp32 matmul: 2.94, nchw bf16 stock: 1.39, nhwc bf16 stock: 1.21, nhwc bf16 matmul: 0.852}
    detector.backbone.body.layer3.5.bn3: {nchw fp32 stock: 0.158, nhwc fp32 stock: 0.183, nhwc fp32 numba_frozen: 0.182, nchw bf16 stock: 0.325, nhwc bf16 stock: 0.301, nhwc bf16 numba_frozen: 0.164}
    detector.backbone.body.layer4.0.conv1: {nchw fp32 stock: 3.68, nhwc fp32 stock: 4.7, nhwc fp32 matmul: 5.68, nchw bf16 stock: 2.33, nhwc bf16 stock: 2.46, nhwc bf16 matmul: 1.88}
    detector.backbone.body.layer4.0.bn1: {nchw fp32 stock: 0.142, nhwc fp32 stock: 0.0734, nhwc fp32 numba_frozen fused: 0.117, nchw bf16 stock: 0.132, nhwc bf16 stock: 0.124, nhwc bf16 numba_frozen fused: 0.148}
    detector.backbone.body.layer4.0.conv2: {nchw fp32 stock: 6.59, nhwc fp32 stock: 14.7, nchw bf16 stock: 5.99, nhwc bf16 stock: 9.18}
    detector.backbone.body.layer4.0.bn2: {nchw fp32 stock: 0.0449, nhwc fp32 stock: 0.0453, nhwc fp32 numba_frozen fused: 0.0517, nchw bf16 stock: 0.199, nhwc bf16 stock: 0.202, nhwc bf16 numba_frozen fused: 0.0499}
    detector.backbone.body.layer4.0.conv3: {nchw fp32 stock: 2.17, nhwc fp32 stock: 2.8, nhwc fp32 matmul: 3.72, nchw bf16 stock: 2.1, nhwc bf16 stock: 2.52, nhwc bf16 matmul: 1.06}
    detector.backbone.body.layer4.0.bn3: {nchw fp32 stock: 0.0727, nhwc fp32 stock: 0.0662, nhwc fp32 numba_frozen: 0.0795, nchw bf16 stock: 0.128, nhwc bf16 stock: 0.118, nhwc bf16 numba_frozen: 0.0609}
    detector.backbone.body.layer4.0.downsample.0: {nhwc fp32 stock: 11.1, nhwc fp32 matmul: 8.36, nchw bf16 stock: 5.71, nhwc bf16 stock: 5.52, nhwc bf16 matmul: 2.5, nchw fp32 stock: 'slow: about 13.3 ms, far behind the best choice'}
    detector.backbone.body.layer4.0.downsample.1: {nchw fp32 stock: 0.0727, nhwc fp32 stock: 0.0662, nhwc fp32 numba_frozen: 0.0795, nchw bf16 stock: 0.128, nhwc bf16 stock: 0.118, nhwc bf16 numba_frozen: 0.0609}
    detector.backbone.body.layer4.1.conv1: {nchw fp32 stock: 4.2, nhwc fp32 stock: 5.37, nhwc fp32 matmul: 3.63, nchw bf16 stock: 3.82, nhwc bf16 stock: 4.87, nhwc bf16 matmul: 1.45}
    detector.backbone.body.layer4.1.bn1: {nchw fp32 stock: 0.0449, nhwc fp32 stock: 0.0453, nhwc fp32 numba_frozen fused: 0.0517, nchw bf16 stock: 0.199, nhwc bf16 stock: 0.202, nhwc bf16 numba_frozen fused: 0.0499}
    detector.backbone.body.layer4.1.conv2: {nchw fp32 stock: 6.01, nhwc fp32 stock: 12.8, nchw bf16 stock: 4.57, nhwc bf16 stock: 10.3}
    detector.backbone.body.layer4.1.bn2: {nchw fp32 stock: 0.0449, nhwc fp32 stock: 0.0453, nhwc fp32 numba_frozen fused: 0.0517, nchw bf16 stock: 0.199, nhwc bf16 stock: 0.202, nhwc bf16 numba_frozen fused: 0.0499}
    detector.backbone.body.layer4.1.conv3: {nchw fp32 stock: 2.17, nhwc fp32 stock: 2.8, nhwc fp32 matmul: 3.72, nchw bf16 stock: 2.1, nhwc bf16 stock: 2.52, nhwc bf16 matmul: 1.06}
    detector.backbone.body.layer4.1.bn3: {nchw fp32 stock: 0.0727, nhwc fp32 stock: 0.0662, nhwc fp32 numba_frozen: 0.0795, nchw bf16 stock: 0.128, nhwc bf16 stock: 0.118, nhwc bf16 numba_frozen: 0.0609}
    detector.backbone.body.layer4.2.conv1: {nchw fp32 stock: 4.2, nhwc fp32 stock: 5.37, nhwc fp32 matmul: 3.63, nchw bf16 stock: 3.82, nhwc bf16 stock: 4.87, nhwc bf16 matmul: 1.45}
    detector.backbone.body.layer4.2.bn1: {nchw fp32 stock: 0.0449, nhwc fp32 stock: 0.0453, nhwc fp32 numba_frozen fused: 0.0517, nchw bf16 stock: 0.199, nhwc bf16 stock: 0.202, nhwc bf16 numba_frozen fused: 0.0499}
    detector.backbone.body.layer4.2.conv2: {nchw fp32 stock: 6.01, nhwc fp32 stock: 12.8, nchw bf16 stock: 4.57, nhwc bf16 stock: 10.3}
    detector.backbone.body.layer4.2.bn2: {nchw fp32 stock: 0.0449, nhwc fp32 stock: 0.0453, nhwc fp32 numba_frozen fused: 0.0517, nchw bf16 stock: 0.199, nhwc bf16 stock: 0.202, nhwc bf16 numba_frozen fused: 0.0499}
    detector.backbone.body.layer4.2.conv3: {nchw fp32 stock: 2.17, nhwc fp32 stock: 2.8, nhwc fp32 matmul: 3.72, nchw bf16 stock: 2.1, nhwc bf16 stock: 2.52, nhwc bf16 matmul: 1.06}
    detector.backbone.body.layer4.2.bn3: {nchw fp32 stock: 0.0727, nhwc fp32 stock: 0.0662, nhwc fp32 numba_frozen: 0.0795, nchw bf16 stock: 0.128, nhwc bf16 stock: 0.118, nhwc bf16 numba_frozen: 0.0609}
    detector.backbone.fpn.inner_blocks.3.0: {nchw fp32 stock: 2.49, nhwc fp32 stock: 2.61, nhwc fp32 matmul: 2.1, nchw bf16 stock: 2.44, nhwc bf16 stock: 2.31, nhwc bf16 matmul: 0.634}
    detector.backbone.fpn.layer_blocks.3.0: {nchw fp32 stock: 1.38, nhwc fp32 stock: 1.88, nchw bf16 stock: 0.933, nhwc bf16 stock: 1.87}
    detector.backbone.fpn.inner_blocks.2.0: {nchw fp32 stock: 2.44, nhwc fp32 stock: 2.45, nhwc fp32 matmul: 3.2, nchw bf16 stock: 1.31, nhwc bf16 stock: 1.34, nhwc bf16 matmul: 1.19}
    detector.backbone.fpn.layer_blocks.2.0: {nchw fp32 stock: 5.86, nhwc fp32 stock: 6.42, nchw bf16 stock: 2.2, nhwc bf16 stock: 3.05}
    detector.backbone.fpn.inner_blocks.1.0: {nchw fp32 stock: 3.31, nhwc fp32 stock: 3.06, nhwc fp32 matmul: 6.11, nchw bf16 stock: 2.26, nhwc bf16 stock: 1.78, nhwc bf16 matmul: 1.58}
    detector.backbone.fpn.layer_blocks.1.0: {nchw fp32 stock: 20.7, nhwc fp32 stock: 19.7, nchw bf16 stock: 6.64, nhwc bf16 stock: 6.71}
    detector.backbone.fpn.inner_blocks.0.0: {nchw fp32 stock: 7.85, nhwc fp32 stock: 6.7, nchw bf16 stock: 3.03, nhwc bf16 stock: 2.12, nhwc bf16 matmul: 2.17, nhwc fp32 matmul: 'slow: about 12.9 ms, far behind the best choice'}
    detector.backbone.fpn.layer_blocks.0.0: {nchw fp32 stock: 46.1, nhwc fp32 stock: 83.9, nchw bf16 stock: 24.2, nhwc bf16 stock: 22.8}
    detector.rpn.head.conv.0.0: {nchw fp32 stock: 74.9, nhwc fp32 stock: 113.0, nchw bf16 stock: 34.8, nhwc bf16 stock: 36.2}
    detector.rpn.head.cls_logits: {nchw fp32 stock: 3.07, nhwc fp32 stock: 2.26, nhwc fp32 matmul: 1.34, nchw bf16 stock: 3.33, nhwc bf16 stock: 1.81, nhwc bf16 matmul: 1.59}
    detector.rpn.head.bbox_pred: {nchw fp32 stock: 2.86, nhwc fp32 stock: 2.25, nhwc fp32 matmul: 2.26, nchw bf16 stock: 3.29, nhwc bf16 stock: 1.87, nhwc bf16 matmul: 1.86}

# What was seen of the model. Not for editing.
trace:
  layers:
    detector.backbone.body.conv1: {site: detector.backbone.body.bn1, kind: conv, signature: '3 to 64, 7x7', shapes: [2x3x192x192], training: true, autocast: bf16, takes: nchw fp32, runs: nchw bf16, gives: nchw bf16, reads: 0, writes: 1}
    detector.backbone.body.bn1: {site: detector.backbone.body.bn1, kind: frozen_batch, signature: 64 channels, shapes: [2x64x96x96], training: true, autocast: bf16, takes: nchw bf16, runs: nchw fp32, gives: nchw fp32, reads: 1, writes: 2, conv: detector.backbone.body.conv1, activation: relu}
    detector.backbone.body.layer1.0.conv1: {site: detector.backbone.body.layer1.0.bn1, kind: conv, signature: '64 to 64, 1x1', shapes: [2x64x48x48], training: true, autocast: bf16, takes: nchw fp32, runs: nchw bf16, gives: nchw bf16, reads: 2, writes: 3}
    detector.backbone.body.layer1.0.bn1: {site: detector.backbone.body.layer1.0.bn1, kind: frozen_batch, signature: 64 channels, shapes: [2x64x48x48], training: true, autocast: bf16, takes: nchw bf16, runs: nchw fp32, gives: nchw fp32, reads: 3, writes: 4, conv: detector.backbone.body.layer1.0.conv1, activation: relu}
    detector.backbone.body.layer1.0.conv2: {site: detector.backbone.body.layer1.0.bn2, kind: conv, signature: '64 to 64, 3x3', shapes: [2x64x48x48], training: true, autocast: bf16, takes: nchw fp32, runs: nchw bf16, gives: nchw bf16, reads: 4, writes: 5}
    detector.backbone.body.layer1.0.bn2: {site: detector.backbone.body.layer1.0.bn2, kind: frozen_batch, signature: 64 channels, shapes: [2x64x48x48], training: true, autocast: bf16, takes: nchw bf16, runs: nchw fp32, gives: nchw fp32, reads: 5, writes: 6, conv: detector.backbone.body.layer1.0.conv2, activation: relu}
    detector.backbone.body.layer1.0.conv3: {site: detector.backbone.body.layer1.0.bn3, kind: conv, signature: '64 to 256, 1x1', shapes: [2x64x48x48], training: true, autocast: bf16, takes: nchw fp32, runs: nchw bf16, gives: nchw bf16, reads: 6, writes: 7}
    detector.backbone.body.layer1.0.bn3: {site: detector.backbone.body.layer1.0.bn3, kind: frozen_batch, signature: 256 channels, shapes: [2x256x48x48], training: true, autocast: bf16, takes: nchw bf16, runs: nchw fp32, gives: nchw fp32, reads: 7, writes: 8, conv: detector.backbone.body.layer1.0.conv3}
    detector.backbone.body.layer1.0.downsample.0: {site: detector.backbone.body.layer1.0.downsample.1, kind: conv, signature: '64 to 256, 1x1', shapes: [2x64x48x48], training: true, autocast: bf16, takes: nchw fp32, runs: nchw bf16, gives: nchw bf16, reads: 2, writes: 9}
    detector.backbone.body.layer1.0.downsample.1: {site: detector.backbone.body.layer1.0.downsample.1, kind: frozen_batch, signature: 256 channels, shapes: [2x256x48x48], training: true, autocast: bf16, takes: nchw bf16, runs: nchw fp32, gives: nchw fp32, reads: 9, writes: 8, conv: detector.backbone.body.layer1.0.downsample.0}
    detector.backbone.body.layer1.1.conv1: {site: detector.backbone.body.layer1.1.bn1, kind: conv, signature: '256 to 64, 1x1', shapes: [2x256x48x48], training: true, autocast: bf16, takes: nchw fp32, runs: nchw bf16, gives: nchw bf16, reads: 8, writes: 10}
    detector.backbone.body.layer1.1.bn1: {site: detector.backbone.body.layer1.1.bn1, kind: frozen_batch, signature: 64 channels, shapes: [2x64x48x48], training: true, autocast: bf16, takes: nchw bf16, runs: nchw fp32, gives: nchw fp32, reads: 10, writes: 11, conv: detector.backbone.body.layer1.1.conv1, activation: relu}
    detector.backbone.body.layer1.1.conv2: {site: detector.backbone.body.layer1.1.bn2, kind: conv, signature: '64 to 64, 3x3', shapes: [2x64x48x48], training: true, autocast: bf16, takes: nchw fp32, runs: nchw bf16, gives: nchw bf16, reads: 11, writes: 12}
    detector.backbone.body.layer1.1.bn2: {site: detector.backbone.body.layer1.1.bn2, kind: frozen_batch, signature: 64 channels, shapes: [2x64x48x48], training: true, autocast: bf16, takes: nchw bf16, runs: nchw fp32, gives: nchw fp32, reads: 12, writes: 13, conv: detector.backbone.body.layer1.1.conv2, activation: relu}
    detector.backbone.body.layer1.1.conv3: {site: detector.backbone.body.layer1.1.bn3, kind: conv, signature: '64 to 256, 1x1', shapes: [2x64x48x48], training: true, autocast: bf16, takes: nchw fp32, runs: nchw bf16, gives: nchw bf16, reads: 13, writes: 14}
    detector.backbone.body.layer1.1.bn3: {site: detector.backbone.body.layer1.1.bn3, kind: frozen_batch, signature: 256 channels, shapes: [2x256x48x48], training: true, autocast: bf16, takes: nchw bf16, runs: nchw fp32, gives: nchw fp32, reads: 14, writes: 8, conv: detector.backbone.body.layer1.1.conv3}
    detector.backbone.body.layer1.2.conv1: {site: detector.backbone.body.layer1.2.bn1, kind: conv, signature: '256 to 64, 1x1', shapes: [2x256x48x48], training: true, autocast: bf16, takes: nchw fp32, runs: nchw bf16, gives: nchw bf16, reads: 8, writes: 15}
    detector.backbone.body.layer1.2.bn1: {site: detector.backbone.body.layer1.2.bn1, kind: frozen_batch, signature: 64 channels, shapes: [2x64x48x48], training: true, autocast: bf16, takes: nchw bf16, runs: nchw fp32, gives: nchw fp32, reads: 15, writes: 16, conv: detector.backbone.body.layer1.2.conv1, activation: relu}
    detector.backbone.body.layer1.2.conv2: {site: detector.backbone.body.layer1.2.bn2, kind: conv, signature: '64 to 64, 3x3', shapes: [2x64x48x48], training: true, autocast: bf16, takes: nchw fp32, runs: nchw bf16, gives: nchw bf16, reads: 16, writes: 17}
    detector.backbone.body.layer1.2.bn2: {site: detector.backbone.body.layer1.2.bn2, kind: frozen_batch, signature: 64 channels, shapes: [2x64x48x48], training: true, autocast: bf16, takes: nchw bf16, runs: nchw fp32, gives: nchw fp32, reads: 17, writes: 18, conv: detector.backbone.body.layer1.2.conv2, activation: relu}
    detector.backbone.body.layer1.2.conv3: {site: detector.backbone.body.layer1.2.bn3, kind: conv, signature: '64 to 256, 1x1', shapes: [2x64x48x48], training: true, autocast: bf16, takes: nchw fp32, runs: nchw bf16, gives: nchw bf16, reads: 18, writes: 19}
    detector.backbone.body.layer1.2.bn3: {site: detector.backbone.body.layer1.2.bn3, kind: frozen_batch, signature: 256 channels, shapes: [2x256x48x48], training: true, autocast: bf16, takes: nchw bf16, runs: nchw fp32, gives: nchw fp32, reads: 19, writes: 8, conv: detector.backbone.body.layer1.2.conv3}
    detector.backbone.body.layer2.0.conv1: {site: detector.backbone.body.layer2.0.bn1, kind: conv, signature: '256 to 128, 1x1', shapes: [2x256x48x48], training: true, autocast: bf16, takes: nchw fp32, runs: nchw bf16, gives: nchw bf16, reads: 8, writes: 20}
    detector.backbone.body.layer2.0.bn1: {site: detector.backbone.body.layer2.0.bn1, kind: frozen_batch, signature: 128 channels, shapes: [2x128x48x48], training: true, autocast: bf16, takes: nchw bf16, runs: nchw fp32, gives: nchw fp32, reads: 20, writes: 21, conv: detector.backbone.body.layer2.0.conv1, activation: relu}
    detector.backbone.body.layer2.0.conv2: {site: detector.backbone.body.layer2.0.bn2, kind: conv, signature: '128 to 128, 3x3', shapes: [2x128x48x48], training: true, autocast: bf16, takes: nchw fp32, runs: nchw bf16, gives: nchw bf16, reads: 21, writes: 22}
    detector.backbone.body.layer2.0.bn2: {site: detector.backbone.body.layer2.0.bn2, kind: frozen_batch, signature: 128 channels, shapes: [2x128x24x24], training: true, autocast: bf16, takes: nchw bf16, runs: nchw fp32, gives: nchw fp32, reads: 22, writes: 23, conv: detector.backbone.body.layer2.0.conv2, activation: relu}
    detector.backbone.body.layer2.0.conv3: {site: detector.backbone.body.layer2.0.bn3, kind: conv, signature: '128 to 512, 1x1', shapes: [2x128x24x24], training: true, autocast: bf16, takes: nchw fp32, runs: nchw bf16, gives: nchw bf16, reads: 23, writes: 24}
    detector.backbone.body.layer2.0.bn3: {site: detector.backbone.body.layer2.0.bn3, kind: frozen_batch, signature: 512 channels, shapes: [2x512x24x24], training: true, autocast: bf16, takes: nchw bf16, runs: nchw fp32, gives: nchw fp32, reads: 24, writes: 25, conv: detector.backbone.body.layer2.0.conv3}
    detector.backbone.body.layer2.0.downsample.0: {site: detector.backbone.body.layer2.0.downsample.1, kind: conv, signature: '256 to 512, 1x1', shapes: [2x256x48x48], training: true, autocast: bf16, takes: nchw fp32, runs: nchw bf16, gives: nchw bf16, reads: 8, writes: 26}
    detector.backbone.body.layer2.0.downsample.1: {site: detector.backbone.body.layer2.0.downsample.1, kind: frozen_batch, signature: 512 channels, shapes: [2x512x24x24], training: true, autocast: bf16, takes: nchw bf16, runs: nchw fp32, gives: nchw fp32, reads: 26, writes: 25, conv: detector.backbone.body.layer2.0.downsample.0}
    detector.backbone.body.layer2.1.conv1: {site: detector.backbone.body.layer2.1.bn1, kind: conv, signature: '512 to 128, 1x1', shapes: [2x512x24x24], training: true, autocast: bf16, takes: nchw fp32, runs: nchw bf16, gives: nchw bf16, reads: 25, writes: 27}
    detector.backbone.body.layer2.1.bn1: {site: detector.backbone.body.layer2.1.bn1, kind: frozen_batch, signature: 128 channels, shapes: [2x128x24x24], training: true, autocast: bf16, takes: nchw bf16, runs: nchw fp32, gives: nchw fp32, reads: 27, writes: 28, conv: detector.backbone.body.layer2.1.conv1, activation: relu}
    detector.backbone.body.layer2.1.conv2: {site: detector.backbone.body.layer2.1.bn2, kind: conv, signature: '128 to 128, 3x3', shapes: [2x128x24x24], training: true, autocast: bf16, takes: nchw fp32, runs: nchw bf16, gives: nchw bf16, reads: 28, writes: 29}
    detector.backbone.body.layer2.1.bn2: {site: detector.backbone.body.layer2.1.bn2, kind: frozen_batch, signature: 128 channels, shapes: [2x128x24x24], training: true, autocast: bf16, takes: nchw bf16, runs: nchw fp32, gives: nchw fp32, reads: 29, writes: 30, conv: detector.backbone.body.layer2.1.conv2, activation: relu}
    detector.backbone.body.layer2.1.conv3: {site: detector.backbone.body.layer2.1.bn3, kind: conv, signature: '128 to 512, 1x1', shapes: [2x128x24x24], training: true, autocast: bf16, takes: nchw fp32, runs: nchw bf16, gives: nchw bf16, reads: 30, writes: 31}
    detector.backbone.body.layer2.1.bn3: {site: detector.backbone.body.layer2.1.bn3, kind: frozen_batch, signature: 512 channels, shapes: [2x512x24x24], training: true, autocast: bf16, takes: nchw bf16, runs: nchw fp32, gives: nchw fp32, reads: 31, writes: 25, conv: detector.backbone.body.layer2.1.conv3}
    detector.backbone.body.layer2.2.conv1: {site: detector.backbone.body.layer2.2.bn1, kind: conv, signature: '512 to 128, 1x1', shapes: [2x512x24x24], training: true, autocast: bf16, takes: nchw fp32, runs: nchw bf16, gives: nchw bf16, reads: 25, writes: 32}
    detector.backbone.body.layer2.2.bn1: {site: detector.backbone.body.layer2.2.bn1, kind: frozen_batch, signature: 128 channels, shapes: [2x128x24x24], training: true, autocast: bf16, takes: nchw bf16, runs: nchw fp32, gives: nchw fp32, reads: 32, writes: 33, conv: detector.backbone.body.layer2.2.conv1, activation: relu}
    detector.backbone.body.layer2.2.conv2: {site: detector.backbone.body.layer2.2.bn2, kind: conv, signature: '128 to 128, 3x3', shapes: [2x128x24x24], training: true, autocast: bf16, takes: nchw fp32, runs: nchw bf16, gives: nchw bf16, reads: 33, writes: 34}
    detector.backbone.body.layer2.2.bn2: {site: detector.backbone.body.layer2.2.bn2, kind: frozen_batch, signature: 128 channels, shapes: [2x128x24x24], training: true, autocast: bf16, takes: nchw bf16, runs: nchw fp32, gives: nchw fp32, reads: 34, writes: 35, conv: detector.backbone.body.layer2.2.conv2, activation: relu}
    detector.backbone.body.layer2.2.conv3: {site: detector.backbone.body.layer2.2.bn3, kind: conv, signature: '128 to 512, 1x1', shapes: [2x128x24x24], training: true, autocast: bf16, takes: nchw fp32, runs: nchw bf16, gives: nchw bf16, reads: 35, writes: 36}
    detector.backbone.body.layer2.2.bn3: {site: detector.backbone.body.layer2.2.bn3, kind: frozen_batch, signature: 512 channels, shapes: [2x512x24x24], training: true, autocast: bf16, takes: nchw bf16, runs: nchw fp32, gives: nchw fp32, reads: 36, writes: 25, conv: detector.backbone.body.layer2.2.conv3}
    detector.backbone.body.layer2.3.conv1: {site: detector.backbone.body.layer2.3.bn1, kind: conv, signature: '512 to 128, 1x1', shapes: [2x512x24x24], training: true, autocast: bf16, takes: nchw fp32, runs: nchw bf16, gives: nchw bf16, reads: 25, writes: 37}
    detector.backbone.body.layer2.3.bn1: {site: detector.backbone.body.layer2.3.bn1, kind: frozen_batch, signature: 128 channels, shapes: [2x128x24x24], training: true, autocast: bf16, takes: nchw bf16, runs: nchw fp32, gives: nchw fp32, reads: 37, writes: 38, conv: detector.backbone.body.layer2.3.conv1, activation: relu}
    detector.backbone.body.layer2.3.conv2: {site: detector.backbone.body.layer2.3.bn2, kind: conv, signature: '128 to 128, 3x3', shapes: [2x128x24x24], training: true, autocast: bf16, takes: nchw fp32, runs: nchw bf16, gives: nchw bf16, reads: 38, writes: 39}
    detector.backbone.body.layer2.3.bn2: {site: detector.backbone.body.layer2.3.bn2, kind: frozen_batch, signature: 128 channels, shapes: [2x128x24x24], training: true, autocast: bf16, takes: nchw bf16, runs: nchw fp32, gives: nchw fp32, reads: 39, writes: 40, conv: detector.backbone.body.layer2.3.conv2, activation: relu}
    detector.backbone.body.layer2.3.conv3: {site: detector.backbone.body.layer2.3.bn3, kind: conv, signature: '128 to 512, 1x1', shapes: [2x128x24x24], training: true, autocast: bf16, takes: nchw fp32, runs: nchw bf16, gives: nchw bf16, reads: 40, writes: 41}
    detector.backbone.body.layer2.3.bn3: {site: detector.backbone.body.layer2.3.bn3, kind: frozen_batch, signature: 512 channels, shapes: [2x512x24x24], training: true, autocast: bf16, takes: nchw bf16, runs: nchw fp32, gives: nchw fp32, reads: 41, writes: 25, conv: detector.backbone.body.layer2.3.conv3}
    detector.backbone.body.layer3.0.conv1: {site: detector.backbone.body.layer3.0.bn1, kind: conv, signature: '512 to 256, 1x1', shapes: [2x512x24x24], training: true, autocast: bf16, takes: nchw fp32, runs: nchw bf16, gives: nchw bf16, reads: 25, writes: 42}
    detector.backbone.body.layer3.0.bn1: {site: detector.backbone.body.layer3.0.bn1, kind: frozen_batch, signature: 256 channels, shapes: [2x256x24x24], training: true, autocast: bf16, takes: nchw bf16, runs: nchw fp32, gives: nchw fp32, reads: 42, writes: 43, conv: detector.backbone.body.layer3.0.conv1, activation: relu}
    detector.backbone.body.layer3.0.conv2: {site: detector.backbone.body.layer3.0.bn2, kind: conv, signature: '256 to 256, 3x3', shapes: [2x256x24x24], training: true, autocast: bf16, takes: nchw fp32, runs: nchw bf16, gives: nchw bf16, reads: 43, writes: 44}
    detector.backbone.body.layer3.0.bn2: {site: detector.backbone.body.layer3.0.bn2, kind: frozen_batch, signature: 256 channels, shapes: [2x256x12x12], training: true, autocast: bf16, takes: nchw bf16, runs: nchw fp32, gives: nchw fp32, reads: 44, writes: 45, conv: detector.backbone.body.layer3.0.conv2, activation: relu}
    detector.backbone.body.layer3.0.conv3: {site: detector.backbone.body.layer3.0.bn3, kind: conv, signature: '256 to 1024, 1x1', shapes: [2x256x12x12], training: true, autocast: bf16, takes: nchw fp32, runs: nchw bf16, gives: nchw bf16, reads: 45, writes: 46}
    detector.backbone.body.layer3.0.bn3: {site: detector.backbone.body.layer3.0.bn3, kind: frozen_batch, signature: 1024 channels, shapes: [2x1024x12x12], training: true, autocast: bf16, takes: nchw bf16, runs: nchw fp32, gives: nchw fp32, reads: 46, writes: 47, conv: detector.backbone.body.layer3.0.conv3}
    detector.backbone.body.layer3.0.downsample.0: {site: detector.backbone.body.layer3.0.downsample.1, kind: conv, signature: '512 to 1024, 1x1', shapes: [2x512x24x24], training: true, autocast: bf16, takes: nchw fp32, runs: nchw bf16, gives: nchw bf16, reads: 25, writes: 48}
    detector.backbone.body.layer3.0.downsample.1: {site: detector.backbone.body.layer3.0.downsample.1, kind: frozen_batch, signature: 1024 channels, shapes: [2x1024x12x12], training: true, autocast: bf16, takes: nchw bf16, runs: nchw fp32, gives: nchw fp32, reads: 48, writes: 47, conv: detector.backbone.body.layer3.0.downsample.0}
    detector.backbone.body.layer3.1.conv1: {site: detector.backbone.body.layer3.1.bn1, kind: conv, signature: '1024 to 256, 1x1', shapes: [2x1024x12x12], training: true, autocast: bf16, takes: nchw fp32, runs: nchw bf16, gives: nchw bf16, reads: 47, writes: 49}
    detector.backbone.body.layer3.1.bn1: {site: detector.backbone.body.layer3.1.bn1, kind: frozen_batch, signature: 256 channels, shapes: [2x256x12x12], training: true, autocast: bf16, takes: nchw bf16, runs: nchw fp32, gives: nchw fp32, reads: 49, writes: 50, conv: detector.backbone.body.layer3.1.conv1, activation: relu}
    detector.backbone.body.layer3.1.conv2: {site: detector.backbone.body.layer3.1.bn2, kind: conv, signature: '256 to 256, 3x3', shapes: [2x256x12x12], training: true, autocast: bf16, takes: nchw fp32, runs: nchw bf16, gives: nchw bf16, reads: 50, writes: 51}
    detector.backbone.body.layer3.1.bn2: {site: detector.backbone.body.layer3.1.bn2, kind: frozen_batch, signature: 256 channels, shapes: [2x256x12x12], training: true, autocast: bf16, takes: nchw bf16, runs: nchw fp32, gives: nchw fp32, reads: 51, writes: 52, conv: detector.backbone.body.layer3.1.conv2, activation: relu}
    detector.backbone.body.layer3.1.conv3: {site: detector.backbone.body.layer3.1.bn3, kind: conv, signature: '256 to 1024, 1x1', shapes: [2x256x12x12], training: true, autocast: bf16, takes: nchw fp32, runs: nchw bf16, gives: nchw bf16, reads: 52, writes: 53}
    detector.backbone.body.layer3.1.bn3: {site: detector.backbone.body.layer3.1.bn3, kind: frozen_batch, signature: 1024 channels, shapes: [2x1024x12x12], training: true, autocast: bf16, takes: nchw bf16, runs: nchw fp32, gives: nchw fp32, reads: 53, writes: 47, conv: detector.backbone.body.layer3.1.conv3}
    detector.backbone.body.layer3.2.conv1: {site: detector.backbone.body.layer3.2.bn1, kind: conv, signature: '1024 to 256, 1x1', shapes: [2x1024x12x12], training: true, autocast: bf16, takes: nchw fp32, runs: nchw bf16, gives: nchw bf16, reads: 47, writes: 54}
    detector.backbone.body.layer3.2.bn1: {site: detector.backbone.body.layer3.2.bn1, kind: frozen_batch, signature: 256 channels, shapes: [2x256x12x12], training: true, autocast: bf16, takes: nchw bf16, runs: nchw fp32, gives: nchw fp32, reads: 54, writes: 55, conv: detector.backbone.body.layer3.2.conv1, activation: relu}
    detector.backbone.body.layer3.2.conv2: {site: detector.backbone.body.layer3.2.bn2, kind: conv, signature: '256 to 256, 3x3', shapes: [2x256x12x12], training: true, autocast: bf16, takes: nchw fp32, runs: nchw bf16, gives: nchw bf16, reads: 55, writes: 56}
    detector.backbone.body.layer3.2.bn2: {site: detector.backbone.body.layer3.2.bn2, kind: frozen_batch, signature: 256 channels, shapes: [2x256x12x12], training: true, autocast: bf16, takes: nchw bf16, runs: nchw fp32, gives: nchw fp32, reads: 56, writes: 57, conv: detector.backbone.body.layer3.2.conv2, activation: relu}
    detector.backbone.body.layer3.2.conv3: {site: detector.backbone.body.layer3.2.bn3, kind: conv, signature: '256 to 1024, 1x1', shapes: [2x256x12x12], training: true, autocast: bf16, takes: nchw fp32, runs: nchw bf16, gives: nchw bf16, reads: 57, writes: 58}
    detector.backbone.body.layer3.2.bn3: {site: detector.backbone.body.layer3.2.bn3, kind: frozen_batch, signature: 1024 channels, shapes: [2x1024x12x12], training: true, autocast: bf16, takes: nchw bf16, runs: nchw fp32, gives: nchw fp32, reads: 58, writes: 47, conv: detector.backbone.body.layer3.2.conv3}
    detector.backbone.body.layer3.3.conv1: {site: detector.backbone.body.layer3.3.bn1, kind: conv, signature: '1024 to 256, 1x1', shapes: [2x1024x12x12], training: true, autocast: bf16, takes: nchw fp32, runs: nchw bf16, gives: nchw bf16, reads: 47, writes: 59}
    detector.backbone.body.layer3.3.bn1: {site: detector.backbone.body.layer3.3.bn1, kind: frozen_batch, signature: 256 channels, shapes: [2x256x12x12], training: true, autocast: bf16, takes: nchw bf16, runs: nchw fp32, gives: nchw fp32, reads: 59, writes: 60, conv: detector.backbone.body.layer3.3.conv1, activation: relu}
    detector.backbone.body.layer3.3.conv2: {site: detector.backbone.body.layer3.3.bn2, kind: conv, signature: '256 to 256, 3x3', shapes: [2x256x12x12], training: true, autocast: bf16, takes: nchw fp32, runs: nchw bf16, gives: nchw bf16, reads: 60, writes: 61}
    detector.backbone.body.layer3.3.bn2: {site: detector.backbone.body.layer3.3.bn2, kind: frozen_batch, signature: 256 channels, shapes: [2x256x12x12], training: true, autocast: bf16, takes: nchw bf16, runs: nchw fp32, gives: nchw fp32, reads: 61, writes: 62, conv: detector.backbone.body.layer3.3.conv2, activation: relu}
    detector.backbone.body.layer3.3.conv3: {site: detector.backbone.body.layer3.3.bn3, kind: conv, signature: '256 to 1024, 1x1', shapes: [2x256x12x12], training: true, autocast: bf16, takes: nchw fp32, runs: nchw bf16, gives: nchw bf16, reads: 62, writes: 63}
    detector.backbone.body.layer3.3.bn3: {site: detector.backbone.body.layer3.3.bn3, kind: frozen_batch, signature: 1024 channels, shapes: [2x1024x12x12], training: true, autocast: bf16, takes: nchw bf16, runs: nchw fp32, gives: nchw fp32, reads: 63, writes: 47, conv: detector.backbone.body.layer3.3.conv3}
    detector.backbone.body.layer3.4.conv1: {site: detector.backbone.body.layer3.4.bn1, kind: conv, signature: '1024 to 256, 1x1', shapes: [2x1024x12x12], training: true, autocast: bf16, takes: nchw fp32, runs: nchw bf16, gives: nchw bf16, reads: 47, writes: 64}
    detector.backbone.body.layer3.4.bn1: {site: detector.backbone.body.layer3.4.bn1, kind: frozen_batch, signature: 256 channels, shapes: [2x256x12x12], training: true, autocast: bf16, takes: nchw bf16, runs: nchw fp32, gives: nchw fp32, reads: 64, writes: 65, conv: detector.backbone.body.layer3.4.conv1, activation: relu}
    detector.backbone.body.layer3.4.conv2: {site: detector.backbone.body.layer3.4.bn2, kind: conv, signature: '256 to 256, 3x3', shapes: [2x256x12x12], training: true, autocast: bf16, takes: nchw fp32, runs: nchw bf16, gives: nchw bf16, reads: 65, writes: 66}
    detector.backbone.body.layer3.4.bn2: {site: detector.backbone.body.layer3.4.bn2, kind: frozen_batch, signature: 256 channels, shapes: [2x256x12x12], training: true, autocast: bf16, takes: nchw bf16, runs: nchw fp32, gives: nchw fp32, reads: 66, writes: 67, conv: detector.backbone.body.layer3.4.conv2, activation: relu}
    detector.backbone.body.layer3.4.conv3: {site: detector.backbone.body.layer3.4.bn3, kind: conv, signature: '256 to 1024, 1x1', shapes: [2x256x12x12], training: true, autocast: bf16, takes: nchw fp32, runs: nchw bf16, gives: nchw bf16, reads: 67, writes: 68}
    detector.backbone.body.layer3.4.bn3: {site: detector.backbone.body.layer3.4.bn3, kind: frozen_batch, signature: 1024 channels, shapes: [2x1024x12x12], training: true, autocast: bf16, takes: nchw bf16, runs: nchw fp32, gives: nchw fp32, reads: 68, writes: 47, conv: detector.backbone.body.layer3.4.conv3}
    detector.backbone.body.layer3.5.conv1: {site: detector.backbone.body.layer3.5.bn1, kind: conv, signature: '1024 to 256, 1x1', shapes: [2x1024x12x12], training: true, autocast: bf16, takes: nchw fp32, runs: nchw bf16, gives: nchw bf16, reads: 47, writes: 69}
    detector.backbone.body.layer3.5.bn1: {site: detector.backbone.body.layer3.5.bn1, kind: frozen_batch, signature: 256 channels, shapes: [2x256x12x12], training: true, autocast: bf16, takes: nchw bf16, runs: nchw fp32, gives: nchw fp32, reads: 69, writes: 70, conv: detector.backbone.body.layer3.5.conv1, activation: relu}
    detector.backbone.body.layer3.5.conv2: {site: detector.backbone.body.layer3.5.bn2, kind: conv, signature: '256 to 256, 3x3', shapes: [2x256x12x12], training: true, autocast: bf16, takes: nchw fp32, runs: nchw bf16, gives: nchw bf16, reads: 70, writes: 71}
    detector.backbone.body.layer3.5.bn2: {site: detector.backbone.body.layer3.5.bn2, kind: frozen_batch, signature: 256 channels, shapes: [2x256x12x12], training: true, autocast: bf16, takes: nchw bf16, runs: nchw fp32, gives: nchw fp32, reads: 71, writes: 72, conv: detector.backbone.body.layer3.5.conv2, activation: relu}
    detector.backbone.body.layer3.5.conv3: {site: detector.backbone.body.layer3.5.bn3, kind: conv, signature: '256 to 1024, 1x1', shapes: [2x256x12x12], training: true, autocast: bf16, takes: nchw fp32, runs: nchw bf16, gives: nchw bf16, reads: 72, writes: 73}
    detector.backbone.body.layer3.5.bn3: {site: detector.backbone.body.layer3.5.bn3, kind: frozen_batch, signature: 1024 channels, shapes: [2x1024x12x12], training: true, autocast: bf16, takes: nchw bf16, runs: nchw fp32, gives: nchw fp32, reads: 73, writes: 47, conv: detector.backbone.body.layer3.5.conv3}
    detector.backbone.body.layer4.0.conv1: {site: detector.backbone.body.layer4.0.bn1, kind: conv, signature: '1024 to 512, 1x1', shapes: [2x1024x12x12], training: true, autocast: bf16, takes: nchw fp32, runs: nchw bf16, gives: nchw bf16, reads: 47, writes: 74}
    detector.backbone.body.layer4.0.bn1: {site: detector.backbone.body.layer4.0.bn1, kind: frozen_batch, signature: 512 channels, shapes: [2x512x12x12], training: true, autocast: bf16, takes: nchw bf16, runs: nchw fp32, gives: nchw fp32, reads: 74, writes: 75, conv: detector.backbone.body.layer4.0.conv1, activation: relu}
    detector.backbone.body.layer4.0.conv2: {site: detector.backbone.body.layer4.0.bn2, kind: conv, signature: '512 to 512, 3x3', shapes: [2x512x12x12], training: true, autocast: bf16, takes: nchw fp32, runs: nchw bf16, gives: nchw bf16, reads: 75, writes: 76}
    detector.backbone.body.layer4.0.bn2: {site: detector.backbone.body.layer4.0.bn2, kind: frozen_batch, signature: 512 channels, shapes: [2x512x6x6], training: true, autocast: bf16, takes: nchw bf16, runs: nchw fp32, gives: nchw fp32, reads: 76, writes: 77, conv: detector.backbone.body.layer4.0.conv2, activation: relu}
    detector.backbone.body.layer4.0.conv3: {site: detector.backbone.body.layer4.0.bn3, kind: conv, signature: '512 to 2048, 1x1', shapes: [2x512x6x6], training: true, autocast: bf16, takes: nchw fp32, runs: nchw bf16, gives: nchw bf16, reads: 77, writes: 78}
    detector.backbone.body.layer4.0.bn3: {site: detector.backbone.body.layer4.0.bn3, kind: frozen_batch, signature: 2048 channels, shapes: [2x2048x6x6], training: true, autocast: bf16, takes: nchw bf16, runs: nchw fp32, gives: nchw fp32, reads: 78, writes: 79, conv: detector.backbone.body.layer4.0.conv3}
    detector.backbone.body.layer4.0.downsample.0: {site: detector.backbone.body.layer4.0.downsample.1, kind: conv, signature: '1024 to 2048, 1x1', shapes: [2x1024x12x12], training: true, autocast: bf16, takes: nchw fp32, runs: nchw bf16, gives: nchw bf16, reads: 47, writes: 80}
    detector.backbone.body.layer4.0.downsample.1: {site: detector.backbone.body.layer4.0.downsample.1, kind: frozen_batch, signature: 2048 channels, shapes: [2x2048x6x6], training: true, autocast: bf16, takes: nchw bf16, runs: nchw fp32, gives: nchw fp32, reads: 80, writes: 79, conv: detector.backbone.body.layer4.0.downsample.0}
    detector.backbone.body.layer4.1.conv1: {site: detector.backbone.body.layer4.1.bn1, kind: conv, signature: '2048 to 512, 1x1', shapes: [2x2048x6x6], training: true, autocast: bf16, takes: nchw fp32, runs: nchw bf16, gives: nchw bf16, reads: 79, writes: 81}
    detector.backbone.body.layer4.1.bn1: {site: detector.backbone.body.layer4.1.bn1, kind: frozen_batch, signature: 512 channels, shapes: [2x512x6x6], training: true, autocast: bf16, takes: nchw bf16, runs: nchw fp32, gives: nchw fp32, reads: 81, writes: 82, conv: detector.backbone.body.layer4.1.conv1, activation: relu}
    detector.backbone.body.layer4.1.conv2: {site: detector.backbone.body.layer4.1.bn2, kind: conv, signature: '512 to 512, 3x3', shapes: [2x512x6x6], training: true, autocast: bf16, takes: nchw fp32, runs: nchw bf16, gives: nchw bf16, reads: 82, writes: 83}
    detector.backbone.body.layer4.1.bn2: {site: detector.backbone.body.layer4.1.bn2, kind: frozen_batch, signature: 512 channels, shapes: [2x512x6x6], training: true, autocast: bf16, takes: nchw bf16, runs: nchw fp32, gives: nchw fp32, reads: 83, writes: 84, conv: detector.backbone.body.layer4.1.conv2, activation: relu}
    detector.backbone.body.layer4.1.conv3: {site: detector.backbone.body.layer4.1.bn3, kind: conv, signature: '512 to 2048, 1x1', shapes: [2x512x6x6], training: true, autocast: bf16, takes: nchw fp32, runs: nchw bf16, gives: nchw bf16, reads: 84, writes: 85}
    detector.backbone.body.layer4.1.bn3: {site: detector.backbone.body.layer4.1.bn3, kind: frozen_batch, signature: 2048 channels, shapes: [2x2048x6x6], training: true, autocast: bf16, takes: nchw bf16, runs: nchw fp32, gives: nchw fp32, reads: 85, writes: 79, conv: detector.backbone.body.layer4.1.conv3}
    detector.backbone.body.layer4.2.conv1: {site: detector.backbone.body.layer4.2.bn1, kind: conv, signature: '2048 to 512, 1x1', shapes: [2x2048x6x6], training: true, autocast: bf16, takes: nchw fp32, runs: nchw bf16, gives: nchw bf16, reads: 79, writes: 86}
    detector.backbone.body.layer4.2.bn1: {site: detector.backbone.body.layer4.2.bn1, kind: frozen_batch, signature: 512 channels, shapes: [2x512x6x6], training: true, autocast: bf16, takes: nchw bf16, runs: nchw fp32, gives: nchw fp32, reads: 86, writes: 87, conv: detector.backbone.body.layer4.2.conv1, activation: relu}
    detector.backbone.body.layer4.2.conv2: {site: detector.backbone.body.layer4.2.bn2, kind: conv, signature: '512 to 512, 3x3', shapes: [2x512x6x6], training: true, autocast: bf16, takes: nchw fp32, runs: nchw bf16, gives: nchw bf16, reads: 87, writes: 88}
    detector.backbone.body.layer4.2.bn2: {site: detector.backbone.body.layer4.2.bn2, kind: frozen_batch, signature: 512 channels, shapes: [2x512x6x6], training: true, autocast: bf16, takes: nchw bf16, runs: nchw fp32, gives: nchw fp32, reads: 88, writes: 89, conv: detector.backbone.body.layer4.2.conv2, activation: relu}
    detector.backbone.body.layer4.2.conv3: {site: detector.backbone.body.layer4.2.bn3, kind: conv, signature: '512 to 2048, 1x1', shapes: [2x512x6x6], training: true, autocast: bf16, takes: nchw fp32, runs: nchw bf16, gives: nchw bf16, reads: 89, writes: 90}
    detector.backbone.body.layer4.2.bn3: {site: detector.backbone.body.layer4.2.bn3, kind: frozen_batch, signature: 2048 channels, shapes: [2x2048x6x6], training: true, autocast: bf16, takes: nchw bf16, runs: nchw fp32, gives: nchw fp32, reads: 90, writes: 79, conv: detector.backbone.body.layer4.2.conv3}
    detector.backbone.fpn.inner_blocks.3.0: {site: detector.backbone.fpn.inner_blocks.3.0, kind: conv, signature: '2048 to 256, 1x1', shapes: [2x2048x6x6], training: true, autocast: bf16, takes: nchw fp32, runs: nchw bf16, gives: nchw bf16, reads: 79, writes: 91}
    detector.backbone.fpn.layer_blocks.3.0: {site: detector.backbone.fpn.layer_blocks.3.0, kind: conv, signature: '256 to 256, 3x3', shapes: [2x256x6x6], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 91, writes: 92}
    detector.backbone.fpn.inner_blocks.2.0: {site: detector.backbone.fpn.inner_blocks.2.0, kind: conv, signature: '1024 to 256, 1x1', shapes: [2x1024x12x12], training: true, autocast: bf16, takes: nchw fp32, runs: nchw bf16, gives: nchw bf16, reads: 47, writes: 91}
    detector.backbone.fpn.layer_blocks.2.0: {site: detector.backbone.fpn.layer_blocks.2.0, kind: conv, signature: '256 to 256, 3x3', shapes: [2x256x12x12], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 91, writes: 92}
    detector.backbone.fpn.inner_blocks.1.0: {site: detector.backbone.fpn.inner_blocks.1.0, kind: conv, signature: '512 to 256, 1x1', shapes: [2x512x24x24], training: true, autocast: bf16, takes: nchw fp32, runs: nchw bf16, gives: nchw bf16, reads: 25, writes: 91}
    detector.backbone.fpn.layer_blocks.1.0: {site: detector.backbone.fpn.layer_blocks.1.0, kind: conv, signature: '256 to 256, 3x3', shapes: [2x256x24x24], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 91, writes: 92}
    detector.backbone.fpn.inner_blocks.0.0: {site: detector.backbone.fpn.inner_blocks.0.0, kind: conv, signature: '256 to 256, 1x1', shapes: [2x256x48x48], training: true, autocast: bf16, takes: nchw fp32, runs: nchw bf16, gives: nchw bf16, reads: 8, writes: 91}
    detector.backbone.fpn.layer_blocks.0.0: {site: detector.backbone.fpn.layer_blocks.0.0, kind: conv, signature: '256 to 256, 3x3', shapes: [2x256x48x48], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 91, writes: 92}
    detector.rpn.head.conv.0.0: {site: detector.rpn.head.conv.0.0, kind: conv, signature: '256 to 256, 3x3', shapes: [2x256x48x48, 2x256x24x24, 2x256x12x12, 2x256x6x6, 2x256x3x3], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 92, writes: 93}
    detector.rpn.head.cls_logits: {site: detector.rpn.head.cls_logits, kind: conv, signature: '256 to 3, 1x1', shapes: [2x256x48x48, 2x256x24x24, 2x256x12x12, 2x256x6x6, 2x256x3x3], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 93, writes: 92}
    detector.rpn.head.bbox_pred: {site: detector.rpn.head.bbox_pred, kind: conv, signature: '256 to 12, 1x1', shapes: [2x256x48x48, 2x256x24x24, 2x256x12x12, 2x256x6x6, 2x256x3x3], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 93, writes: 92}
  networks:
  - {module: '', training: true, autocast: bf16, layout: nchw, returns: [nchw fp32], ranks: [1], weights: fp32, inputs: [2x3x192x192]}
  - {module: detector, training: true, autocast: bf16, layout: nchw, returns: [nchw fp32, nchw fp32, nchw fp32, nchw fp32], ranks: [0, 0, 0, 0], weights: fp32, inputs: ['3x192x192, 3x192x192, 3x4, 3, 3x4, 3'], inner: true}
  - {module: detector.backbone, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16, nchw bf16, nchw bf16, nchw bf16, nchw bf16], ranks: [4, 4, 4, 4, 4], weights: fp32, inputs: [2x3x192x192], inner: true}
  - {module: detector.rpn, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16, nchw bf16, nchw fp32, nchw fp32], ranks: [2, 2, 0, 0], weights: fp32, inputs: ['2x256x48x48, 2x256x24x24, 2x256x12x12, 2x256x6x6, 2x256x3x3, 3x4, 3, 3x4, 3'], inner: true}
  boundaries:
  - {module: detector.rpn.head.bbox_pred, side: output, forms: [nchw bf16], ranks: [4], restores: [precision], regions: [92], autocast: bf16, reason: exp needs it}
  - {module: detector.rpn.head.cls_logits, side: output, forms: [nchw bf16], ranks: [4], restores: [precision], regions: [92], autocast: bf16, reason: topk needs it}
  - {module: detector.roi_heads, side: input, forms: [null, null, null, null, null, nchw bf16, nchw bf16, null, null, null, null], ranks: [4, 4, 4, 4, 4, 2, 2, 2, 1, 2, 1], restores: [precision], regions: [92], autocast: bf16, reason: max needs it}
  - {module: detector.roi_heads.box_roi_pool, side: input, forms: [nchw bf16, nchw bf16, nchw bf16, nchw bf16, null, nchw bf16, nchw bf16], ranks: [4, 4, 4, 4, 4, 2, 2], regions: [92], autocast: bf16, reason: full_like needs it}
  rewrites:
    residual detector.backbone.body.layer1.0: {kind: residual, module: detector.backbone.body.layer1.0, layers: [detector.backbone.body.layer1.0.bn3]}
    residual detector.backbone.body.layer1.1: {kind: residual, module: detector.backbone.body.layer1.1, layers: [detector.backbone.body.layer1.1.bn3]}
    residual detector.backbone.body.layer1.2: {kind: residual, module: detector.backbone.body.layer1.2, layers: [detector.backbone.body.layer1.2.bn3]}
    residual detector.backbone.body.layer2.0: {kind: residual, module: detector.backbone.body.layer2.0, layers: [detector.backbone.body.layer2.0.bn3]}
    residual detector.backbone.body.layer2.1: {kind: residual, module: detector.backbone.body.layer2.1, layers: [detector.backbone.body.layer2.1.bn3]}
    residual detector.backbone.body.layer2.2: {kind: residual, module: detector.backbone.body.layer2.2, layers: [detector.backbone.body.layer2.2.bn3]}
    residual detector.backbone.body.layer2.3: {kind: residual, module: detector.backbone.body.layer2.3, layers: [detector.backbone.body.layer2.3.bn3]}
    residual detector.backbone.body.layer3.0: {kind: residual, module: detector.backbone.body.layer3.0, layers: [detector.backbone.body.layer3.0.bn3]}
    residual detector.backbone.body.layer3.1: {kind: residual, module: detector.backbone.body.layer3.1, layers: [detector.backbone.body.layer3.1.bn3]}
    residual detector.backbone.body.layer3.2: {kind: residual, module: detector.backbone.body.layer3.2, layers: [detector.backbone.body.layer3.2.bn3]}
    residual detector.backbone.body.layer3.3: {kind: residual, module: detector.backbone.body.layer3.3, layers: [detector.backbone.body.layer3.3.bn3]}
    residual detector.backbone.body.layer3.4: {kind: residual, module: detector.backbone.body.layer3.4, layers: [detector.backbone.body.layer3.4.bn3]}
    residual detector.backbone.body.layer3.5: {kind: residual, module: detector.backbone.body.layer3.5, layers: [detector.backbone.body.layer3.5.bn3]}
    residual detector.backbone.body.layer4.0: {kind: residual, module: detector.backbone.body.layer4.0, layers: [detector.backbone.body.layer4.0.bn3]}
    residual detector.backbone.body.layer4.1: {kind: residual, module: detector.backbone.body.layer4.1, layers: [detector.backbone.body.layer4.1.bn3]}
    residual detector.backbone.body.layer4.2: {kind: residual, module: detector.backbone.body.layer4.2, layers: [detector.backbone.body.layer4.2.bn3]}
    bias detector.backbone.fpn: {kind: bias, module: detector.backbone.fpn, layers: [detector.backbone.fpn.inner_blocks.2.0]}
    'bias detector.backbone.fpn #2': {kind: bias, module: detector.backbone.fpn, layers: [detector.backbone.fpn.inner_blocks.1.0]}
    'bias detector.backbone.fpn #3': {kind: bias, module: detector.backbone.fpn, layers: [detector.backbone.fpn.inner_blocks.0.0]}
    interpolate detector.backbone.fpn: {kind: interpolate, module: detector.backbone.fpn, layers: [detector.backbone.fpn.inner_blocks.3.0, detector.backbone.fpn.inner_blocks.2.0, detector.backbone.fpn.inner_blocks.1.0], settings: {channels: [256]}}
    max_pool detector.backbone.body.maxpool: {kind: max_pool, module: detector.backbone.body.maxpool, layers: [detector.backbone.body.bn1], settings: {channels: [64]}}
    max_pool detector.backbone.fpn.extra_blocks: {kind: max_pool, module: detector.backbone.fpn.extra_blocks, layers: [detector.backbone.fpn.layer_blocks.3.0], settings: {channels: [256]}}

# Shows that the file is whole.
end: true
