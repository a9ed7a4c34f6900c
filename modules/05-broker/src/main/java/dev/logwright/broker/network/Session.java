package dev.logwright.broker.network;

import dev.logwright.runtime.Address;
import dev.logwright.runtime.Chunk;
import dev.logwright.runtime.Clock;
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

    /** After keeping the loop for this long, a connection leaves it to the others for as long again. */
    private static final int LONG_TURN_MILLIS = 20;

    private record Request(Exchange exchange, ByteBuffer body) {}

    private record Reply(Exchange exchange, List<Chunk> frame) {}

    private final EventLoop loop;
    private final Clock clock;
    private final Connection connection;
    private final Router router;
    private final Sessions sessions;
    private final FrameDecoder decoder;
    private final IdleTimer idleTimer;
    private final Deque<Request> waiting = new ArrayDeque<>();
    private final List<Exchange> running = new ArrayList<>();
    private final ReplyQueue<Reply> replies = new ReplyQueue<>();
    private long heldBytes;
    private boolean resting;
    private boolean closed;

    Session(Environment environment, Connection connection, Router router, ConnectionLimits limits, Sessions sessions) {
        this.loop = environment.loop();
        this.clock = environment.clock();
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
        // An unfinished frame counts as held memory too. What the decoder keeps afterwards is charged anew.
        hold(-decoder.bytesHeld());
        try {
            decoder.feed(bytes, this::onFrame);
        } catch (ProtocolException e) {
            hangUp(e.getMessage() + ". It may not be a Kafka client, or may be using TLS");
        }
        hold(decoder.bytesHeld());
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
            List.copyOf(running).forEach(Exchange::disconnected);
        }
    }

    Address peer() {
        return connection.peer();
    }

    long heldBytes() {
        return heldBytes;
    }

    void hold(long change) {
        if (!closed) {
            heldBytes += change;
            sessions.held(change);
        }
    }

    private void onFrame(ByteBuffer frame) {
        var exchange = new Exchange(RequestHeader.read(frame), this);
        waiting.add(new Request(exchange, frame));
        exchange.hold((long) frame.limit() + Exchange.OVERHEAD_BYTES);
    }

    private void startWhatMay() {
        long began = clock.monotonicMillis();
        while (!closed
                && !resting
                && !waiting.isEmpty()
                && mayStart(waiting.element().exchange())) {
            run(waiting.remove());
            restIfLong(clock.monotonicMillis() - began);
        }
        if (waiting.isEmpty()) {
            connection.resumeReading();
        } else {
            connection.pauseReading();
        }
    }

    private boolean mayStart(Exchange next) {
        return running.isEmpty()
                || (running.size() < MOST_RUNNING
                        && router.mayOverlap(next.header())
                        && router.mayOverlap(running.get(0).header()));
    }

    private void restIfLong(long turnMillis) {
        if (turnMillis >= LONG_TURN_MILLIS) {
            resting = true;
            loop.schedule(turnMillis, () -> {
                resting = false;
                startWhatMay();
            });
        }
    }

    private void run(Request request) {
        Exchange exchange = request.exchange();
        long ticket = replies.reserve();
        running.add(exchange);
        try {
            loop.when(router.serve(exchange, request.body()), frame -> answered(ticket, new Reply(exchange, frame)));
        } catch (ProtocolException e) {
            hangUp(String.valueOf(e.getMessage()));
        }
    }

    private void answered(long ticket, Reply reply) {
        if (reply.exchange().wantsReply()) {
            for (Chunk chunk : reply.frame()) {
                reply.exchange().hold(Exchange.OVERHEAD_BYTES + (chunk instanceof Chunk.Bytes ? chunk.size() : 0L));
            }
            replies.finish(ticket, reply).forEach(this::send);
        } else {
            replies.finishWithoutReply(ticket).forEach(this::send);
            finished(reply.exchange());
        }
    }

    private void send(Reply reply) {
        loop.when(connection.send(reply.frame()), sent -> finished(reply.exchange()), failure -> close());
    }

    private void finished(Exchange exchange) {
        running.remove(exchange);
        exchange.release();
        idleTimer.noteActivity();
        startWhatMay();
    }
}
