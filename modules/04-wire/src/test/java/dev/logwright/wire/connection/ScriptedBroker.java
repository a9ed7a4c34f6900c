package dev.logwright.wire.connection;

import dev.logwright.runtime.Chunk;
import dev.logwright.runtime.Connection;
import dev.logwright.wire.Api;
import dev.logwright.wire.FrameDecoder;
import dev.logwright.wire.RequestHeader;
import dev.logwright.wire.message.ApiVersions;
import dev.logwright.wire.message.DeleteTopics;
import dev.logwright.wire.message.Produce;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

/** The far end of one connection. It answers the handshake, and keeps every other request for the test to answer. */
final class ScriptedBroker implements Connection.Receiver {
    final List<RequestHeader> requests = new ArrayList<>();
    List<Api<?, ?>> served = List.of(Produce.API, DeleteTopics.API);
    boolean answersHandshake = true;
    boolean closed;
    Connection connection;

    private final FrameDecoder frames = new FrameDecoder(Integer.MAX_VALUE);

    void accept(Connection accepted) {
        connection = accepted;
        connection.start(this);
    }

    void send(List<Chunk> chunks) {
        var unused = connection.send(chunks);
    }

    void sendHex(String hex) {
        send(List.of(Chunk.of(ByteBuffer.wrap(HexFormat.of().parseHex(hex.replace(" ", ""))))));
    }

    @Override
    public void onBytes(ByteBuffer bytes) {
        frames.feed(bytes, frame -> {
            RequestHeader header = RequestHeader.read(frame);
            if (header.apiKey() == ApiVersions.API.key() && answersHandshake) {
                send(Handshake.reply(header, served));
            } else {
                requests.add(header);
            }
        });
    }

    @Override
    public void onClosed() {
        closed = true;
    }
}
