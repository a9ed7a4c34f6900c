package dev.logwright.runtime.simulated;

import dev.logwright.runtime.Chunk;
import dev.logwright.runtime.Connection.Receiver;
import java.io.IOException;
import java.nio.channels.ClosedChannelException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * One direction of a simulated connection. As in TCP, a window of bytes may be under way; once it is full, the writer's
 * sends wait for the reader. Each end hears of things only on its own loop, and only if the network lets it.
 */
final class SimulatedStream {
    private record Send(List<Chunk> chunks, CompletableFuture<Void> sent, Runnable onFailure) {}

    private final Wire wire;
    private final Endpoint writer;
    private final Endpoint reader;
    private final Window window;
    private final Deque<Send> waiting = new ArrayDeque<>();

    /** Null until reading starts, and again once it has been told of the close. */
    private @Nullable Receiver receiver;

    /** The send that overfilled the window. Its future completes when the reader has made room. */
    private @Nullable Send beingSent;

    private boolean paused;
    private boolean writerClosed;
    private boolean readerClosed;

    /** The reader's machine lost power, so nothing told the writer that it had gone. */
    private boolean readerVanished;

    private boolean deliveryScheduled;

    SimulatedStream(Wire wire, Endpoint writer, Endpoint reader) {
        this.wire = wire;
        this.writer = writer;
        this.reader = reader;
        this.window = new Window(wire, this);
    }

    String from() {
        return writer.host();
    }

    String to() {
        return reader.host();
    }

    void start(Receiver receiver) {
        this.receiver = receiver;
        deliverSoon();
    }

    void setPaused(boolean paused) {
        this.paused = paused;
        deliverSoon();
    }

    CompletableFuture<Void> write(List<Chunk> chunks, Runnable onFailure) {
        var send = new Send(chunks, new CompletableFuture<>(), onFailure);
        waiting.add(send);
        fillWindow();
        return send.sent();
    }

    void closeWriter() {
        writerClosed = true;
        fillWindow();
        deliverSoon();
    }

    void closeReader() {
        readerClosed = true;
        wake();
    }

    void breakConnection() {
        wire.breakApart();
    }

    /** Loses what is under way, and closes both ends. */
    void reset() {
        window.clear();
        writerClosed = true;
        closeReader();
    }

    /** Acts on the end of a process, which may hold either end of this stream or neither. */
    void processEnded(Endpoint ended, boolean silently) {
        if (writer.equals(ended) && silently) {
            window.clear();
        } else if (writer.equals(ended)) {
            writerClosed = true;
            deliverSoon();
        }
        if (reader.equals(ended)) {
            readerVanished = silently;
            closeReader();
        }
    }

    /** Has both ends look again at what they can do. */
    void wake() {
        deliverSoon();
        wakeWriter();
        if (readerVanished && !window.isEmpty() && readerIsKnownToBeGone()) {
            // The machine is back, knows nothing of this connection, and says so when the bytes are sent again.
            readerVanished = false;
            writer.loop().execute(wire::breakApart);
        }
    }

    void deliverSoon() {
        if (writerClosed && readerClosed) {
            wire.faults().finished(this);
        }
        if (!deliveryScheduled) {
            deliveryScheduled = true;
            reader.loop().schedule(wire.nextDelay(), this::deliver);
        }
    }

    /** Gives the reader one piece of the bytes, or the news that the stream has closed, if either is due. */
    private void deliver() {
        deliveryScheduled = false;
        Receiver target = receiver;
        if (target != null && (readerClosed || (!paused && writerIsKnownToBeDone()))) {
            receiver = null;
            closeReader();
            target.onClosed();
        } else if (target != null && !paused && window.canBeRead()) {
            var piece = window.nextPiece();
            if (writerClosed || !window.isEmpty()) {
                deliverSoon();
            }
            wakeWriter();
            target.onBytes(piece);
        }
    }

    private void wakeWriter() {
        if (beingSent != null) {
            writer.loop().execute(this::fillWindow);
        }
    }

    private boolean writerIsKnownToBeDone() {
        return writerClosed && window.isEmpty() && !wire.faults().isCut(from(), to());
    }

    private boolean readerIsKnownToBeGone() {
        return readerClosed && !wire.faults().isCut(to(), from());
    }

    /** Takes on waiting sends while there is room, or fails them all if either end has closed. */
    private void fillWindow() {
        while (beingSent != null || !waiting.isEmpty()) {
            Send send = beingSent != null ? beingSent : waiting.remove();
            try {
                if (writerClosed || readerIsKnownToBeGone()) {
                    throw new ClosedChannelException();
                }
                if (beingSent == null) {
                    window.add(send.chunks());
                    beingSent = send;
                }
                if (window.isOverfull()) {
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
}
