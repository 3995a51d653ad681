import { type Accessor, type Animation, Document, type GLTF, type Node, NodeIO } from '@gltf-transform/core';
import { Matrix4, Quaternion } from 'three';
import { localRotation } from '../dance/body/kinematics.js';
import { createPose, JOINT_NAMES, OFFSETS, PARENTS } from '../dance/skeleton.js';
import { frameSeconds } from '../video/timing.js';
import { convertFrames, type Motion } from './motion.js';

function addAccessor(document: Document, type: GLTF.AccessorType, values: Float32Array<ArrayBuffer>): Accessor {
  return document.createAccessor().setType(type).setArray(values).setBuffer(document.getRoot().listBuffers()[0]);
}

/** The lead's joints have VRM's own names; a backing dancer's are prefixed, because engines look bones up by name. */
function addSkeleton(document: Document, dancer: number): Node[] {
  const prefix = dancer === 0 ? '' : `dancer${dancer}_`;
  const joints = JOINT_NAMES.map((name, joint) =>
    document.createNode(prefix + name).setTranslation(OFFSETS[joint].toArray()),
  );
  const figure = document.createNode(`dancer${dancer}`);
  for (const [joint, node] of joints.entries()) (joints[PARENTS[joint]] ?? figure).addChild(node);
  document.getRoot().listScenes()[0].addChild(figure);
  const unbind = createPose().positions.flatMap((place) => new Matrix4().setPosition(place.negate()).elements);
  const skin = document.createSkin(`dancer${dancer}`).setSkeleton(joints[0]);
  skin.setInverseBindMatrices(addAccessor(document, 'MAT4', new Float32Array(unbind)));
  for (const node of joints) skin.addJoint(node);
  return joints;
}

async function sampleDancer(
  motion: Motion,
  dancer: number,
): Promise<{ places: Float32Array<ArrayBuffer>; turns: Float32Array<ArrayBuffer>[] }> {
  const places = new Float32Array(3 * motion.frameCount);
  const turns = JOINT_NAMES.map(() => new Float32Array(4 * motion.frameCount));
  const [local, before] = [new Quaternion(), new Quaternion()];
  const batches = convertFrames(motion, dancer, (pose, frame) => {
    pose.positions[0].toArray(places, 3 * frame);
    turns.forEach((turn, joint) => {
      const { x, y, z, w } = localRotation(pose, joint, pose.rotations[joint], local).normalize();
      // Players that blend linearly take the long way round between quaternions of opposite sign.
      if (frame > 0 && local.dot(before.fromArray(turn, 4 * frame - 4)) < 0) local.set(-x, -y, -z, -w);
      local.toArray(turn, 4 * frame);
    });
  });
  for await (const _ of batches);
  return { places, turns };
}

/** Every dancer as a skeleton, moved by one animation. */
export async function motionGlb(motion: Motion): Promise<Uint8Array> {
  const document = new Document();
  document.getRoot().getAsset().generator = 'swagmusic';
  document.createBuffer();
  document.getRoot().setDefaultScene(document.createScene('dance'));
  const seconds = Float32Array.from({ length: motion.frameCount }, (_, frame) => frameSeconds(frame, motion.rate));
  const times = addAccessor(document, 'SCALAR', seconds);
  const animation = document.createAnimation('dance');
  const animate = (node: Node, path: GLTF.AnimationChannelTargetPath, values: Accessor): Animation => {
    const sampler = document.createAnimationSampler().setInput(times).setOutput(values).setInterpolation('LINEAR');
    const channel = document.createAnimationChannel().setTargetNode(node).setTargetPath(path).setSampler(sampler);
    return animation.addSampler(sampler).addChannel(channel);
  };
  for (let dancer = 0; dancer < motion.dance.dancerCount; dancer++) {
    const joints = addSkeleton(document, dancer);
    const { places, turns } = await sampleDancer(motion, dancer);
    animate(joints[0], 'translation', addAccessor(document, 'VEC3', places));
    for (const [joint, turn] of turns.entries())
      animate(joints[joint], 'rotation', addAccessor(document, 'VEC4', turn));
  }
  return new NodeIO().writeBinary(document);
}
