package dev.logwright.runtime.real;

import dev.logwright.runtime.DiskFile;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Path;
import java.util.function.Consumer;

/** A {@link FileChannel}, with the loops that its short reads and writes call for. */
final class RealFile implements DiskFile {
    private final Path path;
    private final FileChannel channel;
    private final Consumer<RealFile> onClose;

    RealFile(Path path, FileChannel channel, Consumer<RealFile> onClose) {
        this.path = path;
        this.channel = channel;
        this.onClose = onClose;
    }

    @Override
    public long size() throws IOException {
        return channel.size();
    }

    @Override
    public void read(ByteBuffer target, long position) throws IOException {
        long next = position;
        while (target.hasRemaining()) {
            int count = channel.read(target, next);
            if (count < 0) {
                throw endsBefore(next);
            }
            next += count;
        }
    }

    @Override
    public void write(ByteBuffer source, long position) throws IOException {
        long next = position;
        while (source.hasRemaining()) {
            next += channel.write(source, next);
        }
    }

    @Override
    public void truncate(long size) throws IOException {
        channel.truncate(size);
    }

    @Override
    public void sync() throws IOException {
        channel.force(true);
    }

    @Override
    public long transferTo(long position, long count, WritableByteChannel target) throws IOException {
        long sent = channel.transferTo(position, count, target);
        // Zero means either a full socket or the end of the file. Waiting would cure only the first.
        if (sent == 0 && count > 0 && position >= channel.size()) {
            throw endsBefore(position);
        }
        return sent;
    }

    @Override
    public void close() throws IOException {
        onClose.accept(this);
        channel.close();
    }

    private EOFException endsBefore(long position) {
        return new EOFException(path + " ends before byte " + position);
    }
}
