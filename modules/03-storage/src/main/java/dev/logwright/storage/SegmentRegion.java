package dev.logwright.storage;

import dev.logwright.runtime.DiskFile;
import dev.logwright.runtime.FileRegion;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;
import java.util.function.BooleanSupplier;

/**
 * Whole batches of one segment, promised to a reader. It finds the segment's file anew for each use, so that it holds no
 * handle, and the file can be renamed meanwhile even on Windows. Use it on the loop.
 */
final class SegmentRegion implements FileRegion {
    private final Segment segment;
    private final int start;
    private final int size;
    private final Guard guard;
    private final BooleanSupplier revoked;
    private final Runnable onRelease;
    private boolean released;

    SegmentRegion(Segment segment, int start, int size, Guard guard, BooleanSupplier revoked, Runnable onRelease) {
        this.segment = segment;
        this.start = start;
        this.size = size;
        this.guard = guard;
        this.revoked = revoked;
        this.onRelease = onRelease;
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public long transferTo(long offset, WritableByteChannel target) throws IOException {
        DiskFile file = file();
        try {
            return file.transferTo(start + offset, size - offset, target);
        } catch (IOException e) {
            // The fault may be the socket's, and a client must not be able to take a log offline. So ask the file.
            readInto(ByteBuffer.allocate(1), start + offset);
            throw e;
        }
    }

    @Override
    public ByteBuffer read() throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(size);
        readInto(bytes);
        return bytes.flip();
    }

    @Override
    public void readInto(ByteBuffer target) throws IOException {
        readInto(target, start);
    }

    @Override
    public void release() {
        if (!released) {
            released = true;
            onRelease.run();
        }
    }

    private void readInto(ByteBuffer bytes, long position) throws IOException {
        DiskFile file = file();
        try {
            file.read(bytes, position);
        } catch (IOException e) {
            throw report(e);
        }
    }

    private DiskFile file() throws IOException {
        if (released || revoked.getAsBoolean() || !guard.isOpen()) {
            throw new IOException("a region of " + segment.paths().log() + " was released or revoked");
        }
        try {
            return segment.file();
        } catch (IOException e) {
            throw report(e);
        }
    }

    private IOException report(IOException failure) {
        return new IOException(guard.failed(failure).getMessage(), failure);
    }
}
