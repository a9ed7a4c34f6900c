package dev.logwright.simulator.world;

import dev.logwright.runtime.simulated.NetworkFaults;
import dev.logwright.runtime.simulated.Packet;
import dev.logwright.wire.Api;
import dev.logwright.wire.RequestHeader;
import dev.logwright.wire.ResponseHeader;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Reads the network's packets as requests and responses. Logwright's brokers and clients send one frame at a time. */
public final class Calls {
    private static final int API_KEY_AT = Integer.BYTES;
    private static final int REQUEST_ID_AT = API_KEY_AT + 2 * Short.BYTES;
    private static final int RESPONSE_ID_AT = Integer.BYTES;

    private record CallId(long connection, int correlationId) {}

    private final Map<CallId, Integer> apiKeys = new LinkedHashMap<>();
    private final List<Consumer<Packet>> listeners = new ArrayList<>();

    Calls(NetworkFaults network) {
        network.watch(packet -> {
            if (isFrame(packet)) {
                if (!packet.isReply()) {
                    apiKeys.put(idOf(packet), (int) packet.bytes().getShort(API_KEY_AT));
                }
                listeners.forEach(listener -> listener.accept(packet));
            }
        });
    }

    /** Picks the requests of one API that a host sends. */
    public Predicate<Packet> requests(int apiKey, String caller) {
        return packet -> !packet.isReply() && packet.from().equals(caller) && belongsTo(packet, apiKey);
    }

    /** Picks the responses to those. */
    public Predicate<Packet> responses(int apiKey, String caller) {
        return packet -> packet.isReply() && packet.to().equals(caller) && belongsTo(packet, apiKey);
    }

    /**
     * Overhears one API. The listener hears each request as it is sent, and returns what shall hear the response when
     * that is sent, whether or not it ever arrives.
     */
    public <Q extends Record, R extends Record> void overhear(
            Api<Q, R> api, BiFunction<Packet, Q, Consumer<R>> listener) {
        Map<CallId, Consumer<ByteBuffer>> unanswered = new LinkedHashMap<>();
        listeners.add(packet -> {
            if (packet.isReply()) {
                Consumer<ByteBuffer> waiting = unanswered.remove(idOf(packet));
                if (waiting != null) {
                    ByteBuffer frame = frameOf(packet);
                    ResponseHeader.read(frame);
                    waiting.accept(frame);
                }
            } else if (packet.bytes().getShort(API_KEY_AT) == api.key()) {
                ByteBuffer request = frameOf(packet);
                RequestHeader header = RequestHeader.read(request);
                Consumer<R> onResponse = listener.apply(packet, api.readRequest(header, request));
                unanswered.put(idOf(packet), frame -> onResponse.accept(api.readResponse(header.apiVersion(), frame)));
            }
        });
    }

    private boolean belongsTo(Packet packet, int apiKey) {
        return isFrame(packet) && apiKeys.getOrDefault(idOf(packet), -1) == apiKey;
    }

    private static boolean isFrame(Packet packet) {
        ByteBuffer bytes = packet.bytes();
        return bytes.remaining() >= idPosition(packet) + Integer.BYTES
                && bytes.getInt(0) == bytes.remaining() - Integer.BYTES;
    }

    private static CallId idOf(Packet packet) {
        return new CallId(packet.connection(), packet.bytes().getInt(idPosition(packet)));
    }

    private static int idPosition(Packet packet) {
        return packet.isReply() ? RESPONSE_ID_AT : REQUEST_ID_AT;
    }

    /** A copy, because reading a compressed batch needs the array. */
    private static ByteBuffer frameOf(Packet packet) {
        ByteBuffer frame = packet.bytes().position(Integer.BYTES);
        return ByteBuffer.allocate(frame.remaining()).put(frame).flip();
    }
}
