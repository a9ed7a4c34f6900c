package dev.logwright.runtime.simulated;

import java.nio.ByteBuffer;
import java.util.Arrays;

/** One state of a simulated file. Past its size the array is all zeros, which is what a hole in a file reads as. */
final class FileBytes {
    private byte[] bytes = new byte[0];
    private int size;

    int size() {
        return size;
    }

    ByteBuffer view(int position, int count) {
        return ByteBuffer.wrap(bytes, position, count).asReadOnlyBuffer();
    }

    void write(int position, byte[] data) {
        if (data.length == 0) {
            return;
        }
        size = Math.max(size, Math.addExact(position, data.length));
        if (size > bytes.length) {
            bytes = Arrays.copyOf(bytes, Math.max(size, 2 * bytes.length));
        }
        System.arraycopy(data, 0, bytes, position, data.length);
    }

    void truncate(int newSize) {
        if (newSize < size) {
            Arrays.fill(bytes, newSize, size, (byte) 0);
            size = newSize;
        }
    }

    void flip(int position) {
        if (position < size) {
            bytes[position] = (byte) ~bytes[position];
        }
    }

    FileBytes copy() {
        var copy = new FileBytes();
        copy.bytes = Arrays.copyOf(bytes, size);
        copy.size = size;
        return copy;
    }
}
