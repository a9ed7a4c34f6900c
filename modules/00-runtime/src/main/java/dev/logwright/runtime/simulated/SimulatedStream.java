package dev.logwright.runtime.simulated;

import dev.logwright.runtime.Chunk;
import dev.logwright.runtime.Connection.Receiver;
import dev.logwright.runtime.EventLoop;
import dev.logwright.runtime.FileRegion;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * One direction of a simulated connection. As in TCP, a window of bytes may be under way; once it is full, the writer's
 * sends wait for the reader.
 */
final class SimulatedStream {
    private static final int WINDOW_BYTES = 64 * 1024;
    private static final int LONGEST_DELAY_MILLIS = 2;

    private record Send(List<Chunk> chunks, CompletableFuture<Void> sent, Runnable onFailure) {}

    private final EventLoop loop;
    private final RandomGenerator random;
    private final Deque<Send> waiting = new ArrayDeque<>();
    private final Deque<ByteBuffer> underWay = new ArrayDeque<>();
    private @Nullable Receiver receiver;
    private @Nullable Send beingSent;
    private long bytesUnderWay;
    private boolean paused;
    private boolean writerClosed;
    private boolean readerClosed;
    private boolean moveScheduled;

    SimulatedStream(EventLoop loop, RandomGenerator random) {
        this.loop = loop;
        this.random = random;
    }

    void start(Receiver receiver) {
        this.receiver = receiver;
        moveSoon();
    }

    void setPaused(boolean paused) {
        this.paused = paused;
        moveSoon();
    }

    CompletableFuture<Void> write(List<Chunk> chunks, Runnable onFailure) {
        var send = new Send(chunks, new CompletableFuture<>(), onFailure);
        waiting.add(send);
        fillWindow();
        moveSoon();
        return send.sent();
    }

    void closeWriter() {
        writerClosed = true;
        fillWindow();
        moveSoon();
    }

    void closeReader() {
        readerClosed = true;
        moveSoon();
    }

    private void moveSoon() {
        if (!moveScheduled) {
            moveScheduled = true;
            loop.schedule(random.nextInt(LONGEST_DELAY_MILLIS + 1), this::move);
        }
    }

    private void move() {
        moveScheduled = false;
        Receiver reader = receiver;
        if (reader != null && (readerClosed || (writerClosed && !paused && underWay.isEmpty()))) {
            receiver = null;
            readerClosed = true;
            reader.onClosed();
        } else if (reader != null && !paused && !underWay.isEmpty()) {
            moveSoon();
            reader.onBytes(nextPiece());
        }
        fillWindow();
    }

    private ByteBuffer nextPiece() {
        ByteBuffer first = underWay.remove();
        int size = random.nextBoolean() ? first.remaining() : 1 + random.nextInt(first.remaining());
        if (size < first.remaining()) {
            underWay.addFirst(first.slice(size, first.remaining() - size));
        }
        bytesUnderWay -= size;
        return first.slice(0, size);
    }

    /** Takes on waiting sends while there is room, or fails them all if either end has closed. */
    private void fillWindow() {
        while (beingSent != null || !waiting.isEmpty()) {
            Send send = beingSent != null ? beingSent : waiting.remove();
            try {
                if (writerClosed || readerClosed) {
                    throw new ClosedChannelException();
                }
                if (beingSent == null) {
                    copyToWindow(send.chunks());
                    beingSent = send;
                }
                if (bytesUnderWay > WINDOW_BYTES) {
                    return;
                }
                finish(send).complete(null);
            } catch (IOException e) {
                finish(send).completeExceptionally(e);
                if (!writerClosed) {
                    send.onFailure().run();
                }
            }
        }
    }

    private CompletableFuture<Void> finish(Send send) {
        beingSent = null;
        send.chunks().forEach(Chunk::release);
        return send.sent();
    }

    /** Copies the bytes, because two nodes must never share a buffer. */
    private void copyToWindow(List<Chunk> chunks) throws IOException {
        var copy = ByteBuffer.allocate(chunks.stream().mapToInt(Chunk::size).sum());
        for (Chunk chunk : chunks) {
            copy.put(chunk instanceof Chunk.Bytes bytes ? bytes.buffer() : ((FileRegion) chunk).read());
        }
        if (copy.flip().hasRemaining()) {
            underWay.add(copy);
            bytesUnderWay += copy.remaining();
            moveSoon();
        }
    }
}
