# A million humans in real time: tread run examples/crowd.yaml --real-time
tread: 1
tick_rate: 30
duration: 20

level:
  - {hills: [2000, 8, 2000], cells: 1000, material: light_brush}

entities:
  - name: crowd
    type: human
    count: 1000000
    area: [[-900, -900], [900, 900]]
    inputs:
      - {at: 0, speed: 1.4, heading_deg: 30}
