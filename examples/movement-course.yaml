# A course for characters: stairs, slopes, jumps, lifts and surf ramps. Play it with `make play`.
# Each named trigger is a place in the sandbox's menu.
tread: 1
duration: 60
tick_rate: 100 # the rate that the `classic` preset is tuned for

# These are walked on as pavement is. The sandbox colours them by name.
materials: {white: {}, orange: {}, yellow: {}, red: {}, teal: {}, blue: {}}

level:
  - {hills: [2400, 0.001, 2400], cells: 60, position: [0, -0.03, 0], material: light_brush}
  - {box: [110, 1, 280], position: [0, -0.5, -110]}

  # Steps of 0.15, 0.25 and 0.43 m to a terrace 3 m high.
  - {name: Stairs, trigger: true, box: [3, 0.03, 3], position: [0, 0.015, 4]}
  - {stairs: [3, 3, 6], steps: 20, position: [-3, 1.5, -5], material: teal}
  - {stairs: [3, 3, 6], steps: 12, position: [0, 1.5, -5], material: yellow}
  - {stairs: [3, 3, 6], steps: 7, position: [3, 1.5, -5], material: orange}
  - {box: [29, 3, 6], position: [-4, 1.5, -11], material: white}

  # Slopes of 27°, 43° and 50°. The last is too steep to walk up.
  - {name: Slopes, trigger: true, box: [3, 0.03, 3], position: [-13, 0.015, 4]}
  - {ramp: [3, 3, 6], position: [-16, 1.5, -5], material: teal}
  - {ramp: [3, 3, 3.2], position: [-13, 1.5, -6.4], material: yellow}
  - {ramp: [3, 3, 2.5], position: [-10, 1.5, -6.75], material: red}

  # A block to step onto, one to jump onto, and a duct 1.2 m high to crouch through.
  - {name: Blocks and duct, trigger: true, box: [3, 0.03, 3], position: [15, 0.015, 4]}
  - {box: [2, 0.44, 2], position: [9, 0.22, -2], material: teal}
  - {box: [2, 0.9, 2], position: [11.5, 0.45, -2], material: orange}
  - {box: [0.4, 1.2, 6], position: [13.9, 0.6, -5], material: white}
  - {box: [0.4, 1.2, 6], position: [16.1, 0.6, -5], material: white}
  - {box: [2.6, 0.3, 6], position: [15, 1.35, -5], material: blue}
  - {cylinder: [9, 0.04, 9], position: [24, 0, -3], sides: 48, material: ice}

  # From the terrace, pillars lead to a deck.
  - {name: Jumps, trigger: true, box: [3, 0.03, 3], position: [0, 3.015, -11]}
  - {cylinder: [3.4, 3.5, 3.4], position: [0, 1.75, -18.2], material: orange}
  - {cylinder: [3.4, 4, 3.4], position: [1.5, 2, -24], material: orange}
  - {cylinder: [3.4, 4.5, 3.4], position: [-0.5, 2.25, -29.8], material: orange}
  - {box: [10, 5, 6], position: [0, 2.5, -37.5], material: white}

  # From the deck, a ferry and a turntable lead to the tower. Its lift starts from the ground.
  - {name: Platforms, trigger: true, box: [3, 0.03, 3], position: [0, 5.015, -37.5]}
  - name: ferry
    box: [3, 0.3, 3]
    position: [0, 4.85, -42.1]
    material: yellow
    path: {points: [[0, 4.85, -42.1], [0, 4.85, -52.4]], speed: 3, pause: 1.5}
  - {name: turntable, cylinder: [9, 0.3, 9], position: [0, 4.85, -58.5], spin_deg: 35, material: blue}
  - {cylinder: [1.5, 4.7, 1.5], position: [0, 2.35, -58.5], material: white}
  - {name: Lift, trigger: true, box: [3, 0.03, 3], position: [0, 0.015, -62]}
  - name: tower lift
    box: [4, 0.2, 4]
    position: [0, 0, -66]
    material: yellow
    path: {points: [[0, 0, -66], [0, 4.9, -66], [0, 29.9, -66]], speed: 5, pause: 2.5}
  - {box: [8, 30, 8], position: [0, 15, -72.05], material: white}

  # Ridges too steep to stand on. Play as `classic`, land on a face, and strafe into it.
  - {name: Surf, trigger: true, box: [3, 0.03, 3], position: [2, 30.015, -71]}
  - &west {ramp: [36, 9, 6], position: [-3, 23, -96], heading_deg: 90, roll_deg: -8, material: teal}
  - &east {ramp: [36, 9, 6], position: [3, 23, -96], heading_deg: 270, roll_deg: 8, material: teal}
  - {<<: *west, position: [3, 14.5, -139], material: blue}
  - {<<: *east, position: [9, 14.5, -139], material: blue}
  - {<<: *west, position: [-3, 3, -180], material: orange}
  - {<<: *east, position: [3, 3, -180], material: orange}

  - &hill {sphere: [300, 110, 380], sides: 64, position: [-250, -32, -160], material: light_brush}
  - {<<: *hill, sphere: [340, 140, 300], position: [230, -40, -300], material: heavy_brush}

entities:
  - {name: standard, type: character, preset: standard, position: [0, 11]}
  - {name: classic, type: character, preset: classic, position: [-3, 8]}
  - {name: smooth, type: character, preset: smooth, position: [3, 8]}

  # Rides the turntable.
  - {name: rider, type: character, position: [3, 5, -58.5]}

  - {preset: crate, position: [7, 4]}
  - {preset: crate, position: [8.3, 3.4], heading_deg: 25}
  - {preset: barrel, position: [-7, 1]}
  - {name: ball, preset: ball, position: [-6, 5]}
