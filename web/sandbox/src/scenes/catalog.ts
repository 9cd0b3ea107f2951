/** The scenes in the menu, the first one first. Each is packed from examples/ID.yaml. */
export const SCENES = [
  { id: 'proving-ground', title: 'Proving ground' },
  { id: 'movement-course', title: 'Movement course' },
  { id: 'course', title: 'Traversal course' },
  { id: 'walker-hills', title: 'Walker hills' },
  { id: 'showcase', title: 'Showcase' },
] as const;
