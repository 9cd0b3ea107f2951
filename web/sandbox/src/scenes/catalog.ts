/** Each is packed from examples/ID.yaml. The page starts with the first. */
export const PACKED = [
  { id: 'proving-ground', title: 'Proving ground' },
  { id: 'movement-course', title: 'Movement course' },
  { id: 'course', title: 'Traversal course' },
  { id: 'walker-hills', title: 'Walker hills' },
  { id: 'showcase', title: 'Showcase' },
] as const;

/** Made in the page, by crowd.ts. */
export const CROWD = { id: 'crowd', title: 'Crowd' };

/** The scenes in the menu. */
export const SCENES = [...PACKED, CROWD];
