%YAML 1.1
---
"Virtual0":
  supported_formats:
  - width: 1152
    height: 648
    frame_rates:
    - 5
  frames:
    path: /opt/check/pictures/frames
  location: "Back"
  model: "imx708"
