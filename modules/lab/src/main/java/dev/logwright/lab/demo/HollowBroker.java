package dev.logwright.lab.demo;

import dev.logwright.runtime.Chunk;
import dev.logwright.runtime.Connection;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.FrameDecoder;
import dev.logwright.wire.RequestHeader;
import dev.logwright.wire.connection.Handshake;
import dev.logwright.wire.message.ApiVersions;
import dev.logwright.wire.message.Metadata;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** A server that speaks the protocol and has nothing behind it. It knows no topics, and keeps the requests it gets. */
final class HollowBroker {
    private static final int MAX_REQUEST_BYTES = 1_000_000;

    private final List<ByteBuffer> requests = new ArrayList<>();

    /** The frames that have arrived. Look only once the client has had its answers. */
    List<ByteBuffer> requests() {
        return requests;
    }

    void accept(Connection connection) {
        var frames = new FrameDecoder(MAX_REQUEST_BYTES);
        connection.start(new Connection.Receiver() {
            @Override
            public void onBytes(ByteBuffer bytes) {
                frames.feed(bytes, frame -> {
                    var unused = connection.send(answer(frame));
                });
            }

            @Override
            public void onClosed() {}
        });
    }

    /** Returns the whole frame of the response to a request. */
    List<Chunk> answer(ByteBuffer frame) {
        requests.add(frame.duplicate());
        RequestHeader header = RequestHeader.read(frame);
        if (header.apiKey() == ApiVersions.API.key()) {
            return Handshake.reply(header, List.of(Metadata.API));
        }
        List<Metadata.TopicRequest> asked =
                Metadata.API.readRequest(header, frame).topics();
        var topics = new ArrayList<Metadata.TopicResponse>();
        for (Metadata.TopicRequest topic : asked == null ? List.<Metadata.TopicRequest>of() : asked) {
            topics.add(new Metadata.TopicResponse(
                    ErrorCode.UNKNOWN_TOPIC_OR_PARTITION, topic.name(), false, List.of(), Metadata.OPERATIONS_OMITTED));
        }
        return Metadata.API.responseFrame(
                header, new Metadata.Response(0, List.of(), null, -1, topics, Metadata.OPERATIONS_OMITTED));
    }
}
