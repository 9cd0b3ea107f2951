# A test ground that needs no assets. Run it with `make demo`, or:
#   build/tread run examples/showcase.yaml --trace showcase.csv
tread: 1
duration: 30
seed: 7

materials:
  wet_tarmac: {grip: 0.6}

level:
  # A paved yard, with hills to the west of it.
  - {box: [300, 1, 600], position: [0, -0.5, 0]}
  - {hills: [600, 10, 600], position: [-450, 0, 0], wavelength: 90, material: dirt}

  # A jump, and a finish line that raises an event for whatever crosses it.
  - {ramp: [8, 1.2, 10], position: [0, 0.6, -45]}
  - {ramp: [8, 1.2, 16], position: [0, 0.6, -60], heading_deg: 180}
  - {box: [30, 6, 1], position: [0, 3, -90], name: finish, trigger: true}

  # A wet skid pad.
  - {cylinder: [90, 0.02, 90], position: [80, 0, 100], sides: 64, material: wet_tarmac}

  - name: lift
    box: [6, 0.2, 12]
    position: [40, 0.1, 0]
    path: {points: [[40, 0.1, 0], [40, 5, 0]], speed: 1, pause: 3}

  # A flight of stairs up to a terrace.
  - {stairs: [3, 1.8, 3], position: [-30, 0.9, -11.5]}
  - {box: [3, 1.8, 8], position: [-30, 0.9, -17]}

entities:
  # Takes the jump, and runs through the crates behind the finish line.
  - name: buggy
    type: vehicle
    preset: buggy
    position: [0, 0]
    inputs:
      - {at: 0, throttle: 1}
      - {at: 7, throttle: 0, brake: 1}

  # Crosses the hills.
  - name: tank
    type: vehicle
    preset: tank
    position: [-200, 100]
    heading_deg: 300
    inputs:
      - {at: 0, throttle: 0.7}
      - {at: 12, throttle: 0.5, steer: 0.5}

  # Circles the skid pad.
  - name: sedan
    type: vehicle
    preset: sedan
    position: [68, 100]
    inputs:
      - {at: 0, throttle: 0.3, steer: 0.3}

  # Rides the lift.
  - name: truck
    type: vehicle
    preset: truck
    position: [40, 0]
    inputs:
      - {at: 0, handbrake: 1}

  # Runs up the stairs, leaps off the end of the terrace, and creeps away to the west.
  - name: runner
    type: character
    position: [-30, 0]
    inputs:
      - {at: 0, forward: 1}
      - {at: 3.2, jump: true}
      - {at: 6, jump: false, crouch: true, heading_deg: 270}
      - {at: 12, forward: 0, crouch: false}

  # Walk west, over the hills.
  - name: hiker
    type: character
    preset: smooth
    count: 8
    area: [[-220, 180], [-210, 200]]
    heading_deg: 270
    inputs:
      - {at: 0, forward: 0.3}

  # Strides north over the hills, turns west, and parks.
  - name: biped
    type: walker
    position: [-190, 40]
    inputs:
      - {at: 0, forward: 1}
      - {at: 10, heading_deg: 270}
      - {at: 22, park: true}

  - name: crate
    type: prop
    set: {mass: 15, parts: {extent: [1.6, 1.6, 1.6], offset: [0, 0.8, 0]}}
    count: 12
    area: [[-6, -135], [6, -120]]

  - {name: ball, type: prop, preset: ball, position: [-250, 12, -50]}
