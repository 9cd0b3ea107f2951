// The postures and gaits of a figure, in GLSL. Joints bend in the side view alone: x is forward
// there, and y is up. An angle (rad) is that of a bone from hanging straight down, toward the front.
import { CHOICES } from 'tread';
import { BONES, LENGTHS } from './figure.js';

export const defines = (names: readonly string[]): string =>
  names.map((name, index) => `#define ${name.toUpperCase()} ${index}`).join('\n');

const lengths = Object.entries(LENGTHS).map(([name, m]) => `${name.toUpperCase()}_LENGTH = ${m}`);

export const POSES = /* glsl */ `
  ${defines(CHOICES.posture)}
  ${defines(BONES)}
  const float ${lengths.join(', ')};
  const float HIP_HEIGHT = THIGH_LENGTH + SHIN_LENGTH + ANKLE_LENGTH;

  // One side of the body.
  struct Pose {
    vec2 hip;   // m
    vec2 lean;  // forward, of the torso and of the head
    vec4 leg;   // thigh, shin, foot, and how far the knee turns out
    vec2 arm;   // upper arm, forearm
  };

  vec2 turned(vec2 point, float angle) {
    return point * cos(angle) + vec2(-point.y, point.x) * sin(angle);
  }

  vec2 hanging(float size, float angle) {
    return size * vec2(sin(angle), -cos(angle));
  }

  // The knee bends while the leg swings forward, most of all just after the toe has left the ground.
  vec2 walkingLeg(float turn, float swing) {
    float thigh = 0.06 + swing * sin(turn);
    float lift = max(cos(turn + 0.45), 0.0);
    return vec2(thigh, thigh - 0.1 - (0.3 + 1.7 * swing) * lift * lift);
  }

  Pose walking(float turn, float swing) {
    vec2 leg = walkingLeg(turn, swing), other = walkingLeg(turn + PI, swing);
    vec2 bones = vec2(THIGH_LENGTH, SHIN_LENGTH);
    // The hip rides on the longer leg, and the roll of the foot takes up part of the dip.
    float reach = ANKLE_LENGTH + max(dot(bones, cos(leg)), dot(bones, cos(other)));
    float arm = -0.9 * swing * sin(turn);
    return Pose(vec2(0.0, mix(reach, HIP_HEIGHT, 0.35)), vec2(0.05, 0.03),
      vec4(leg, 0.6 * leg.y, 0.0), vec2(arm - 0.05, 1.4 * arm + 0.35));
  }

  Pose running(float turn) {
    float thigh = 0.25 + 0.62 * sin(turn), lift = 0.5 + 0.5 * cos(turn + 0.5);
    float shin = thigh - 0.4 - 1.4 * lift * lift, arm = -0.25 - 0.65 * sin(turn);
    return Pose(vec2(0.0, 0.91 - 0.035 * cos(2.0 * turn)), vec2(0.2, 0.08),
      vec4(thigh, shin, 0.8 * shin + 0.15, 0.0), vec2(arm, arm + 1.6));
  }

  // On its elbows. Crawling, it draws up one knee and reaches with the other arm.
  Pose lying(float pull) {
    return Pose(vec2(-0.02, 0.11), vec2(1.33, 0.6),
      vec4(-1.5, -1.6, -2.5, 0.25 + 0.55 * max(pull, 0.0)), vec2(0.85 - 0.45 * pull, 1.62));
  }

  // habit is from -1 to 1, and tells one figure from the next.
  Pose poseOf(int posture, float side, float phase, float swing, float habit) {
    float turn = 2.0 * PI * phase + 0.5 * PI * side, own = side * habit;
    if (posture == WALKING) return walking(turn, swing);
    if (posture == RUNNING) return running(turn);
    if (posture == CRAWLING) return lying(sin(turn));
    if (posture == PRONE) return lying(0.4 * own);
    if (posture == KNEELING) {
      vec4 leg = own > 0.0 ? vec4(1.55, 0.0, 0.0, 0.1) : vec4(-0.05, -1.65, -1.9, 0.0);
      vec2 arm = own > 0.0 ? vec2(0.4, 1.1) : vec2(0.0, 0.3);
      return Pose(vec2(-0.05, 0.5), vec2(0.2, 0.05), leg, arm);
    }
    if (posture == CROUCHING) {
      return Pose(vec2(-0.19, 0.39), vec2(0.65, 0.2), vec4(1.6, -0.65, 0.0, 0.25), vec2(0.3, 1.4));
    }
    if (posture == SITTING) {
      float knee = 0.15 * own;
      return Pose(vec2(-0.2, 0.11), vec2(0.2, 0.1),
        vec4(2.15 + knee, 0.85 - 1.2 * knee, 0.2, 0.25), vec2(0.7, 1.45));
    }
    return Pose(vec2(0.0, HIP_HEIGHT), vec2(0.0, 0.08 * habit),
      vec4(0.07 * own, 0.07 * own - 0.03, 0.0, 0.04), vec2(-0.06, 0.2 + 0.12 * own));
  }

  Pose between(Pose a, Pose b, float share) {
    return Pose(mix(a.hip, b.hip, share), mix(a.lean, b.lean, share), mix(a.leg, b.leg, share),
      mix(a.arm, b.arm, share));
  }

  // Moves a vertex and its normal from the frame of their bone to that of the figure.
  void bend(Pose pose, int bone, float side, inout vec3 point, inout vec3 facing) {
    vec2 joint = pose.hip;
    float angle = -pose.lean.x;
    if (bone == HEAD) {
      joint += turned(vec2(0.0, NECK_LENGTH), angle);
      angle = -pose.lean.y;
    } else if (bone >= ARM) {
      joint += turned(vec2(0.0, BACK_LENGTH - 0.03), angle);
      if (bone == FOREARM) joint += hanging(ARM_LENGTH, pose.arm.x);
      angle = bone == ARM ? pose.arm.x : pose.arm.y;
      point.x += side * (bone == ARM ? 0.205 - 0.12 * point.y : 0.24);
    } else if (bone != TORSO) {
      if (bone >= SHIN) joint += hanging(THIGH_LENGTH, pose.leg.x);
      if (bone == FOOT) joint += hanging(SHIN_LENGTH, pose.leg.y);
      angle = bone == THIGH ? pose.leg.x : bone == SHIN ? pose.leg.y : pose.leg.z;
      float below = bone == FOOT ? SHIN_LENGTH : -point.y;
      point.x += side * (0.09 + pose.leg.w * (bone == THIGH ? below : THIGH_LENGTH - 0.4 * below));
    }
    const vec2 FORWARD = vec2(-1.0, 1.0);
    point.zy = FORWARD * (joint + turned(FORWARD * point.zy, angle));
    facing.zy = FORWARD * turned(FORWARD * facing.zy, angle);
  }
`;
