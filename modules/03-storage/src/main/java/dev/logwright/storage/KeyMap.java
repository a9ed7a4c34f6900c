package dev.logwright.storage;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;

/**
 * The latest offset of each key, in a fixed amount of memory however long the keys are. It holds 128 bits of each key's
 * SHA-256 instead of the key. A weaker hash would let a producer erase another's record by finding a collision.
 */
final class KeyMap implements LatestOffsets {
    /** A slot is the two halves of a hash, and the offset plus one, so that 0 can mean that it is free. */
    private static final int SLOT = 3;

    private final MessageDigest sha256;
    private final long[] table;
    private final int slots;
    private int room;
    private long end;

    KeyMap(int maxKeys, long start) {
        try {
            sha256 = MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every Java platform must have SHA-256", e);
        }
        slots = maxKeys + maxKeys / 3 + 1;
        table = new long[slots * SLOT];
        room = maxKeys;
        end = start;
    }

    /** Notes a record, in the log's order. Returns false if it has a new key and there is no room for one. */
    boolean put(ByteBuffer key, long offset) {
        ByteBuffer hash = hash(key);
        int at = slotFor(hash);
        if (table[at + 2] == 0) {
            if (room == 0) {
                return false;
            }
            room--;
        }
        table[at] = hash.getLong(0);
        table[at + 1] = hash.getLong(8);
        table[at + 2] = offset + 1;
        return true;
    }

    void endAt(long offset) {
        end = offset;
    }

    @Override
    public long of(ByteBuffer key) {
        return table[slotFor(hash(key)) + 2] - 1;
    }

    @Override
    public long end() {
        return end;
    }

    private ByteBuffer hash(ByteBuffer key) {
        sha256.update(key.duplicate());
        return ByteBuffer.wrap(sha256.digest());
    }

    /** Returns the slot that has this hash, or the free one where it belongs. There is always a free one. */
    private int slotFor(ByteBuffer hash) {
        int at = Math.floorMod(hash.getLong(0), slots) * SLOT;
        while (table[at + 2] != 0 && (table[at] != hash.getLong(0) || table[at + 1] != hash.getLong(8))) {
            at = (at + SLOT) % table.length;
        }
        return at;
    }
}
