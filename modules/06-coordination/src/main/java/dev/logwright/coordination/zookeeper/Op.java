package dev.logwright.coordination.zookeeper;

/** One step of a write. A step that names a version fails the whole write unless the node is at that version. */
public sealed interface Op {
    int ANY_VERSION = -1;

    String path();

    /** Makes a node, whose parent must exist. An ephemeral one lasts only as long as the session. */
    record Create(String path, String data, boolean ephemeral) implements Op {
        public static Create persistent(String path, String data) {
            return new Create(path, data, /* ephemeral= */ false);
        }
    }

    record Update(String path, String data, int version) implements Op {}

    /** Deletes a node that has no children. */
    record Delete(String path, int version) implements Op {}

    /** Changes nothing. */
    record Check(String path, int version) implements Op {}
}
