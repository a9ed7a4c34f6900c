package dev.logwright.runtime.simulated;

import dev.logwright.runtime.DiskFile;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.NonWritableChannelException;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Path;

/** A handle to a simulated file. It follows the file through a rename, and dies with the process. */
final class SimulatedFile implements DiskFile {
    enum Mode {
        READ,
        WRITE,
        LOCK
    }

    private final SimulatedDisk disk;
    private final Path path;
    private final FileInode inode;
    private final Mode mode;

    SimulatedFile(SimulatedDisk disk, Path path, FileInode inode, Mode mode) {
        this.disk = disk;
        this.path = path;
        this.inode = inode;
        this.mode = mode;
    }

    @Override
    public long size() throws IOException {
        checkOpen();
        return inode.size();
    }

    @Override
    public void read(ByteBuffer target, long position) throws IOException {
        if (target.hasRemaining()) {
            target.put(bytesAt(position, target.remaining()));
        }
        if (target.hasRemaining()) {
            throw endsBefore(inode.size());
        }
    }

    @Override
    public void write(ByteBuffer source, long position) throws IOException {
        checkWritable(position);
        int fits = disk.howManyFit(source.remaining(), position - inode.size());
        try {
            disk.faults().check(DiskOperation.WRITE, path);
        } catch (IOException | SimulatedCrash e) {
            store(source, position, disk.somePartOf(fits));
            throw e;
        }
        store(source, position, fits);
        if (source.hasRemaining()) {
            throw new IOException("No space left on device");
        }
    }

    @Override
    public void truncate(long size) throws IOException {
        checkWritable(size);
        disk.faults().check(DiskOperation.TRUNCATE, path);
        inode.truncate(size);
    }

    @Override
    public void sync() throws IOException {
        checkOpen();
        try {
            disk.faults().check(DiskOperation.SYNC, path);
        } catch (IOException e) {
            inode.dropUnsynced();
            throw e;
        }
        inode.syncDeeply();
    }

    @Override
    public long transferTo(long position, long count, WritableByteChannel target) throws IOException {
        checkOpen();
        return count == 0 ? 0 : target.write(bytesAt(position, count));
    }

    @Override
    public void close() {
        disk.release(this);
    }

    Path path() {
        return path;
    }

    boolean isWithin(Inode other) {
        return other.contains(inode);
    }

    boolean locks(FileInode file) {
        return mode == Mode.LOCK && inode == file;
    }

    /** Returns at least one byte, and at most {@code count}. */
    private ByteBuffer bytesAt(long position, long count) throws IOException {
        checkOpen();
        checkPosition(position);
        disk.faults().check(DiskOperation.READ, path);
        if (position >= inode.size()) {
            throw endsBefore(position);
        }
        return inode.view((int) position, (int) Math.min(count, inode.size() - position));
    }

    private void store(ByteBuffer source, long position, int count) {
        var data = new byte[count];
        source.get(data);
        inode.write(Math.toIntExact(position), data);
    }

    private void checkOpen() throws IOException {
        if (!disk.isOpen(this)) {
            throw new ClosedChannelException();
        }
        disk.faults().checkAlive();
    }

    private void checkWritable(long position) throws IOException {
        checkOpen();
        checkPosition(position);
        if (mode != Mode.WRITE) {
            throw new NonWritableChannelException();
        }
    }

    private void checkPosition(long position) {
        if (position < 0) {
            throw new IllegalArgumentException(path + " has no position " + position);
        }
    }

    private EOFException endsBefore(long position) {
        return new EOFException(path + " ends before byte " + position);
    }
}
