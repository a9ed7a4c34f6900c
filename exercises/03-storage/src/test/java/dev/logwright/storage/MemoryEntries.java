package dev.logwright.storage;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

/** An index's entries in memory, counting the reads that would have gone to the disk. */
final class MemoryEntries implements IndexEntries {
    private final List<byte[]> entries = new ArrayList<>();
    private int reads;

    @Override
    public int count() {
        return entries.size();
    }

    @Override
    public ByteBuffer get(int slot) {
        reads += slot == count() - 1 ? 0 : 1;
        return ByteBuffer.wrap(entries.get(slot)).asReadOnlyBuffer();
    }

    @Override
    public void add(byte[] entry) {
        entries.add(entry.clone());
    }

    /** Returns how many reads there have been since the last call. */
    int takeReads() {
        int taken = reads;
        reads = 0;
        return taken;
    }

    List<String> hex() {
        return entries.stream().map(HexFormat.of()::formatHex).toList();
    }
}
