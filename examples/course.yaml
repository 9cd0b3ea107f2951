# Every way of climbing, hanging and balancing in one lap. The runner does it by inputs alone.
# Follow it, or watch it, with `make play`: each named trigger is a place in the sandbox's menu.
tread: 1
duration: 40

# The sandbox colours these by name.
materials: {ivy: {climbable: true}, white: {}, orange: {}, yellow: {}, red: {}, teal: {}, blue: {}}

level:
  - {hills: [2400, 0.001, 2400], cells: 60, position: [0, -0.06, 0], material: light_brush}
  - {box: [44, 1, 72], position: [8, -0.5, -20], material: sand}
  - {box: [22, 0.04, 40], position: [5, 0, -27], material: deep_water}
  - {box: [30, 0.06, 20], position: [8, -0.01, 3]}

  - {name: Ladder, trigger: true, box: [1.5, 0.03, 1.5], position: [0, 0.035, 5]}
  - {box: [4, 3.8, 4], position: [0, 1.9, -4], material: white}
  - &deck {box: [4, 0.2, 4], position: [0, 3.9, -4], material: teal}

  - {name: Tightrope, trigger: true, box: [1.5, 0.03, 1.5], position: [0, 4.015, -4]}
  - &pier {cylinder: [2.4, 3.8, 2.4], position: [0, 1.9, -15], material: white}
  - {<<: *deck, position: [0, 3.9, -15], material: blue}

  - {name: Monkey bars, trigger: true, box: [1.5, 0.03, 1.5], position: [0, 4.015, -14.2]}
  - &post {cylinder: [0.1, 2.2, 0.1], sides: 12, position: [-0.7, 5.1, -16.4], material: yellow}
  - {<<: *post, position: [0.7, 5.1, -16.4]}
  - {<<: *post, position: [-0.7, 5.1, -23.1]}
  - {<<: *post, position: [0.7, 5.1, -23.1]}
  - {<<: *pier, position: [0, 1.9, -24]}
  - {<<: *deck, position: [0, 3.9, -24], material: orange}

  - {name: Wall, trigger: true, box: [1.5, 0.03, 1.5], position: [0, 4.015, -24.4]}
  - {box: [5, 8, 6], position: [0, 4, -29], material: ivy}

  - {name: Rope, trigger: true, box: [1.5, 0.03, 1.5], position: [0, 8.015, -27.5]}
  - &mast {cylinder: [0.4, 16.4, 0.4], position: [-4, 8.2, -33.5], material: red}
  - {<<: *mast, position: [4, 8.2, -33.5]}
  - {box: [9, 0.4, 0.4], position: [0, 16.2, -33.5], material: red}

  # The swing ends at a ledge. The block on it leaves no room to pull up, so shimmy to the right.
  - {box: [8, 10.2, 4], position: [1.5, 5.1, -39.8], material: white}
  - {box: [8, 0.2, 4], position: [1.5, 10.3, -39.8], material: orange}
  - {box: [4.5, 2.6, 3.85], position: [-0.25, 11.7, -39.875], material: blue}

  - {name: Pole, trigger: true, box: [1.5, 0.03, 1.5], position: [3, 10.415, -39.5]}
  - {box: [0.9, 0.2, 2.4], position: [2.1, 13.1, -42.3], material: yellow}
  - {<<: *pier, cylinder: [2.4, 4.8, 2.4], position: [3.5, 2.4, -43.5]}
  - {box: [7, 0.2, 4], position: [3.5, 4.9, -43.8], material: teal}

  - {name: Rail, trigger: true, box: [1.5, 0.03, 1.5], position: [3.6, 5.015, -42.7], heading_deg: 90}
  - &stilt {cylinder: [0.16, 4.33, 0.16], sides: 12, position: [11.83, 2.165, -41.88], material: white}
  - {<<: *stilt, cylinder: [0.16, 3.53, 0.16], position: [15.73, 1.765, -36.25]}
  - {<<: *stilt, cylinder: [0.16, 2.43, 0.16], position: [15.3, 1.215, -27]}
  - {<<: *stilt, cylinder: [0.16, 1.43, 0.16], position: [12.7, 0.715, -19]}
  - {<<: *stilt, cylinder: [0.16, 0.73, 0.16], position: [12, 0.365, -11]}

  - {name: Finish, trigger: true, box: [4, 0.03, 4], position: [12, 0.035, 6], heading_deg: 180}
  - &gate {box: [0.4, 3, 0.4], position: [9.6, 1.5, 4], material: red}
  - {<<: *gate, position: [14.4, 1.5, 4]}
  - {box: [5.6, 0.4, 0.5], position: [12, 3.2, 4], material: red}
  - {box: [5, 2.6, 0.6], position: [12, 1.3, 8.2], material: yellow}

  - &hill {sphere: [300, 110, 380], sides: 64, position: [-250, -32, -160], material: light_brush}
  - {<<: *hill, sphere: [340, 140, 300], position: [230, -40, -300], material: heavy_brush}

features:
  - {type: ladder, points: [[0, 0, -1.9], [0, 4, -1.9]], heading_deg: 0, width: 0.6}
  - {type: tightrope, points: [[0, 4, -6], [0, 4, -13]], sag: 0.35}
  - {type: monkey_bars, points: [[0, 6.15, -16.4], [0, 6.15, -23.1]], width: 1.4, spacing: 0.335}
  - {type: rope, points: [[0, 16, -33.5], [0, 7, -33.5]]}
  - {type: pole, points: [[2.4, 5, -43.15], [2.4, 13, -43.15]]}
  - type: rail
    points: [[5.8, 5.06, -42.7], [7.2, 5.06, -42.7], [8.7, 4.9, -42.7], [10.2, 4.65, -42.5], [11.83, 4.4, -41.88],
             [13.2, 4.2, -40.9], [14.35, 4, -39.55], [15.2, 3.8, -38], [15.73, 3.6, -36.25],
             [16, 3.35, -34], [16, 3.1, -31.7], [15.8, 2.8, -29.3], [15.3, 2.5, -27],
             [14.6, 2.2, -24.7], [13.6, 1.85, -21.8], [12.7, 1.5, -19], [12.2, 1.2, -16.3],
             [12, 0.95, -13.6], [12, 0.8, -11], [12, 0.8, -8.5], [12, 1, -6.5]]

entities:
  - {name: player, type: character, position: [2, 9]}
  - name: runner
    type: character
    set: {collide_with_characters: false}
    position: [0, 7]
    inputs:
      - {at: 0.5, forward: 1}                 # up the ladder and over the tightrope
      - {at: 8, grab: true}                   # along the bars, to their end
      - {at: 15.5, grab: false}               # drop, and run up to the wall
      - {at: 17, grab: true}                  # climb it, run off the far side and catch the rope
      - {at: 20.6, forward: 0}
      - {at: 21.2, grab: false, forward: 1}   # let go, and catch the ledge
      - {at: 23, right: 1}                    # shimmy until there is room to pull up
      - {at: 25.3, right: 0}
      - {at: 26, grab: true}                  # leap for the pole
      - {at: 26.9, forward: 0}
      - {at: 27.5, crouch: true, heading_deg: 90} # slide down it
      - {at: 29.5, crouch: false, grab: false}
      - {at: 30, forward: 1}                  # run onto the rail
      - {at: 33, heading_deg: 180}
      - {at: 39, forward: 0}
