package dev.logwright.storage;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;

/**
 * The latest offset of each key, in a fixed amount of memory however long the keys are. It holds 128 bits of each key's
 * SHA-256 instead of the key. A weaker hash would let a producer erase another's record by finding a collision.
 */
final class KeyMap implements LatestOffsets {
    // The table is a row of slots, each of three longs: the two halves of a hash, and the offset plus one, so that a
    // new array's zeros mean that every slot is free.
    private static final int FIRST_HALF = 0;
    private static final int SECOND_HALF = 1;
    private static final int OFFSET_PLUS_ONE = 2;
    private static final int SLOT_LONGS = 3;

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
        // A quarter of the slots stay free, so that a search soon comes to one.
        slots = maxKeys + maxKeys / 3 + 1;
        table = new long[slots * SLOT_LONGS];
        room = maxKeys;
        end = start;
    }

    /** Notes a record, in the log's order. Returns false if it has a new key and there is no room for one. */
    boolean put(ByteBuffer key, long offset) {
        ByteBuffer hash = hash(key);
        int at = slotFor(hash);
        if (isFree(at)) {
            if (room == 0) {
                return false;
            }
            room--;
        }
        table[at + FIRST_HALF] = hash.getLong(0);
        table[at + SECOND_HALF] = hash.getLong(Long.BYTES);
        table[at + OFFSET_PLUS_ONE] = offset + 1;
        return true;
    }

    /** Notes that every record before {@code offset} has been read. */
    void endAt(long offset) {
        end = offset;
    }

    @Override
    public long of(ByteBuffer key) {
        return table[slotFor(hash(key)) + OFFSET_PLUS_ONE] - 1;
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
        int at = Math.floorMod(hash.getLong(0), slots) * SLOT_LONGS;
        while (!isFree(at) && !holds(at, hash)) {
            at = (at + SLOT_LONGS) % table.length;
        }
        return at;
    }

    private boolean isFree(int at) {
        return table[at + OFFSET_PLUS_ONE] == 0;
    }

    private boolean holds(int at, ByteBuffer hash) {
        return table[at + FIRST_HALF] == hash.getLong(0) && table[at + SECOND_HALF] == hash.getLong(Long.BYTES);
    }
}
