package dev.logwright.broker.network;

import dev.logwright.runtime.Address;
import dev.logwright.runtime.Chunk;
import dev.logwright.runtime.Connection;
import dev.logwright.runtime.Environment;
import dev.logwright.runtime.EventLoop;
import dev.logwright.wire.FrameDecoder;
import dev.logwright.wire.ProtocolException;
import dev.logwright.wire.RequestHeader;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The broker's side of one connection. A request is first <em>waiting</em> for its turn, and then <em>running</em>
 * until its reply has been sent. While any is waiting the socket is not read, and TCP slows the client down.
 */
final class Session implements Connection.Receiver {
    private static final Logger LOG = LoggerFactory.getLogger(Session.class);
    private static final int MOST_RUNNING = 32;

    /** Roughly what the objects around a request cost, so that a flood of tiny ones is not free. */
    private static final int REQUEST_OVERHEAD_BYTES = 256;

    private record Request(RequestHeader header, ByteBuffer body, boolean mayOverlap, long heldBytes) {}

    private record Running(Exchange exchange, boolean mayOverlap, long heldBytes) {}

    private record Reply(Running to, List<Chunk> frame, long heldBytes) {}

    private final EventLoop loop;
    private final Connection connection;
    private final Router router;
    private final Sessions sessions;
    private final FrameDecoder decoder;
    private final IdleTimer idleTimer;
    private final Deque<Request> waiting = new ArrayDeque<>();
    private final List<Running> running = new ArrayList<>();
    private final ReplyQueue<Reply> replies = new ReplyQueue<>();
    private long heldBytes;
    private boolean closed;

    Session(Environment environment, Connection connection, Router router, ConnectionLimits limits, Sessions sessions) {
        this.loop = environment.loop();
        this.connection = connection;
        this.router = router;
        this.sessions = sessions;
        this.decoder = new FrameDecoder(limits.maxRequestBytes());
        this.idleTimer = new IdleTimer(environment, limits.maxIdleMillis(), this::close);
    }

    void start() {
        idleTimer.start();
        connection.start(this);
    }

    @Override
    public void onBytes(ByteBuffer bytes) {
        int heldBefore = decoder.bytesHeld();
        var arrived = new ArrayList<Request>();
        try {
            decoder.feed(bytes, frame -> arrived.add(request(frame)));
        } catch (ProtocolException e) {
            hangUp(e.getMessage() + ". It may not be a Kafka client, or may be using TLS");
            return;
        }
        waiting.addAll(arrived);
        hold(decoder.bytesHeld()
                - heldBefore
                + arrived.stream().mapToLong(Request::heldBytes).sum());
        startWhatMay();
    }

    @Override
    public void onClosed() {
        close();
    }

    void hangUp(String reason) {
        if (!closed) {
            LOG.warn("Closing the connection from {}: {}", peer(), reason);
            close();
        }
    }

    /** Running requests still finish. Sending their replies then fails, which releases the files that they hold. */
    void close() {
        if (!closed) {
            closed = true;
            connection.close();
            idleTimer.stop();
            sessions.ended(this);
            List.copyOf(running).forEach(request -> request.exchange().disconnected());
        }
    }

    Address peer() {
        return connection.peer();
    }

    long heldBytes() {
        return heldBytes;
    }

    private Request request(ByteBuffer frame) {
        RequestHeader header = RequestHeader.read(frame);
        return new Request(header, frame, router.mayOverlap(header), (long) frame.limit() + REQUEST_OVERHEAD_BYTES);
    }

    private void startWhatMay() {
        while (!closed && !waiting.isEmpty() && mayStart(waiting.element())) {
            run(waiting.remove());
        }
        if (waiting.isEmpty()) {
            connection.resumeReading();
        } else {
            connection.pauseReading();
        }
    }

    private boolean mayStart(Request next) {
        return running.isEmpty() || (next.mayOverlap() && running.get(0).mayOverlap() && running.size() < MOST_RUNNING);
    }

    private void run(Request request) {
        var exchange = new Exchange(request.header(), this::hangUp);
        var started = new Running(exchange, request.mayOverlap(), request.heldBytes());
        long ticket = replies.reserve();
        running.add(started);
        try {
            loop.when(router.serve(exchange, request.body()), frame -> answered(ticket, started, frame));
        } catch (ProtocolException e) {
            hangUp(String.valueOf(e.getMessage()));
        }
    }

    private void answered(long ticket, Running request, List<Chunk> frame) {
        if (request.exchange().wantsReply()) {
            long inMemory = frame.stream()
                    .filter(Chunk.Bytes.class::isInstance)
                    .mapToLong(Chunk::size)
                    .sum();
            hold(inMemory);
            replies.finish(ticket, new Reply(request, frame, inMemory)).forEach(this::send);
        } else {
            replies.finishWithoutReply(ticket).forEach(this::send);
            finished(request, 0);
        }
    }

    private void send(Reply reply) {
        loop.when(connection.send(reply.frame()), sent -> finished(reply.to(), reply.heldBytes()), failure -> close());
    }

    private void finished(Running request, long replyBytes) {
        running.remove(request);
        hold(-request.heldBytes() - replyBytes);
        idleTimer.noteActivity();
        startWhatMay();
    }

    private void hold(long change) {
        if (!closed) {
            heldBytes += change;
            sessions.held(change);
        }
    }
}
