# Rough hills for walkers, with a yard of things to step on, cross and shove.
tread: 1
duration: 60
seed: 3

materials:
  orange: {}
  white: {}
  teal: {}

level:
  # Two sets of hills, one through the other, and a bank up from them to the yard.
  - {hills: [640, 26, 640], position: [0, -13, -160], wavelength: 110, cells: 256, material: light_brush}
  - {hills: [640, 16, 640], position: [0, -14, -160], wavelength: 45, cells: 256, seed: 5, material: dirt}
  - {ramp: [110, 24, 80], position: [0, -12, -40], heading_deg: 180, material: dirt}
  - {box: [110, 30, 96], position: [0, -15, 48]}

  # Blocks to step on: the last is too high.
  - {box: [8, 0.5, 8], position: [-28, 0.25, 44], material: teal}
  - {box: [8, 1, 8], position: [-28, 0.5, 32], material: teal}
  - {box: [8, 3, 4], position: [-28, 1.5, 14], material: orange}

  # A ramp, a narrow bridge beside a house, and a 3 m drop.
  - {ramp: [7, 3, 14], position: [30, 1.5, 59], material: white}
  - {box: [7, 0.6, 30], position: [30, 2.7, 37], material: white}
  - {box: [1.2, 2.4, 1.2], position: [30, 1.2, 48], material: white}
  - {box: [1.2, 2.4, 1.2], position: [30, 1.2, 26], material: white}
  - {box: [10, 6, 12], position: [41, 3, 38], material: orange}

  # Places for the sandbox's menu.
  - {name: Blocks, box: [8, 0.2, 8], position: [-28, 0.1, 62], trigger: true}
  - {name: Bridge, box: [8, 0.2, 8], position: [30, 0.1, 80], trigger: true}

entities:
  - {name: biped, type: walker, position: [0, 56]}
  - name: quad
    type: walker
    preset: quad
    position: [-13, 46]
    inputs: [{at: 0, forward: 0.6}, {at: 25, heading_deg: 60}, {at: 50, park: true}]
  - name: hexapod
    type: walker
    preset: hexapod
    position: [14, 46]
    inputs: [{at: 0, forward: 0.7}, {at: 25, heading_deg: 300}, {at: 50, park: true}]

  - {name: sedan, preset: sedan, position: [1, 30], heading_deg: 70, inputs: [{brake: 1}]}
  - {name: pilot, type: character, position: [-5, 53]}
  - {name: crate, type: prop, count: 8, area: [[-5, 10], [5, 20]]}
