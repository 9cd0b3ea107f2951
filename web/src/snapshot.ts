import { SnapshotCalls } from './generated/calls.js';

/** A copy of a world's state, for rollback. */
export class Snapshot extends SnapshotCalls {
  /** A copy of the state, to send to a peer. */
  bytes(): Uint8Array<ArrayBuffer> {
    const { heap } = this.runtime;
    return heap.scoped(() => {
      const size = heap.scratch(4);
      return heap.copy(heap.call('tread_snapshot_bytes', this.address, size), heap.u32(size));
    });
  }
}
