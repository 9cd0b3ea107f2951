/** The scenes in the menu, the first one first. Each is packed from examples/ID.yaml. */
export const SCENES = [
  { id: 'proving-ground', title: 'Proving ground' },
  { id: 'showcase', title: 'Showcase' },
] as const;
