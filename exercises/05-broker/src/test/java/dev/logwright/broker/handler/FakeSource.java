package dev.logwright.broker.handler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.runtime.Chunk;
import dev.logwright.runtime.FileRegion;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;
import java.util.ArrayList;
import java.util.List;

/** A partition that is only the sizes of its batches. It remembers the chunks that it gave out. */
final class FakeSource implements FetchSource {
    private final int maxBytes;
    private final List<Integer> batches;
    private final boolean failed;
    private final List<Chunk> given = new ArrayList<>();

    FakeSource(int maxBytes, List<Integer> batches, boolean failed) {
        this.maxBytes = maxBytes;
        this.batches = failed ? List.of() : batches;
        this.failed = failed;
    }

    FakeSource unread() {
        return new FakeSource(maxBytes, batches, failed);
    }

    List<Integer> batches() {
        return batches;
    }

    List<Chunk> given() {
        return given;
    }

    long totalBytes() {
        return batches.stream().mapToLong(Integer::longValue).sum();
    }

    @Override
    public int maxBytes() {
        return maxBytes;
    }

    @Override
    public boolean hasFailed() {
        return failed;
    }

    @Override
    public int bytesAvailable(int enough) {
        assertThat(enough).as("the argument of bytesAvailable").isNotNegative();
        return (int) Math.min(totalBytes(), enough);
    }

    @Override
    public Chunk read(int room, boolean atLeastOneBatch) {
        assertThat(room).as("the maxBytes passed to a source's read").isNotNegative();
        long size = 0;
        for (int batch : batches) {
            if (size + batch > room && !(atLeastOneBatch && size == 0)) {
                break;
            }
            size += batch;
        }
        Chunk chunk = new Region((int) size);
        given.add(chunk);
        return chunk;
    }

    @Override
    public String toString() {
        return failed ? "(failed)" : "(limit " + maxBytes + ", batches " + batches + ")";
    }

    private record Region(int size) implements FileRegion {
        @Override
        public long transferTo(long offset, WritableByteChannel target) {
            throw new AssertionError("FetchLimits must leave the bytes in their file, for the socket to take");
        }

        @Override
        public ByteBuffer read() {
            throw new AssertionError("FetchLimits must not copy a chunk's bytes into memory");
        }

        @Override
        public void release() {
            throw new AssertionError("FetchLimits must not release a chunk: it has yet to be sent");
        }
    }
}
