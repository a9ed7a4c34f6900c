package dev.logwright.storage;

import java.io.IOException;
import java.nio.ByteBuffer;

/** A row of entries of one size, numbered from 0. They are in a file, so each one that is read has a cost. */
interface IndexEntries {
    int count();

    /** Returns one entry, in a buffer that begins with it. The last is kept in memory, and costs nothing. */
    ByteBuffer get(int slot) throws IOException;

    /** Adds an entry at the end. */
    void add(byte[] entry) throws IOException;
}
