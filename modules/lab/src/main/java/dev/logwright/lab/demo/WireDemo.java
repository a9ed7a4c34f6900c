package dev.logwright.lab.demo;

import dev.logwright.runtime.Address;
import dev.logwright.runtime.Chunk;
import dev.logwright.runtime.Environment;
import dev.logwright.runtime.real.RealRuntime;
import dev.logwright.wire.FrameDecoder;
import dev.logwright.wire.FrameLabels;
import dev.logwright.wire.ProtocolException;
import dev.logwright.wire.RequestHeader;
import dev.logwright.wire.connection.ClientConnection;
import dev.logwright.wire.message.ApiVersions;
import dev.logwright.wire.message.Metadata;
import dev.logwright.wire.message.Produce;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Chapter 4: real bytes, labelled field by field, and a conversation over a socket. */
final class WireDemo implements ChapterDemo {
    /** The first thing that kcat 1.7.1 says to a broker, as captured from a socket. */
    private static final String KCAT_GREETING =
            "000000240012000300000001000772646b61666b61000b6c696272646b61666b6106322e302e3200";

    private static final int MAX_FRAME_BYTES = 100 * 1024 * 1024;
    private static final long TIMEOUT_MILLIS = 10_000;
    private static final List<String> TOPICS = List.of("logs", "orders", "clicks");

    @Override
    public void run(DemoContext context) {
        Narrator narrator = context.narrator();
        narrator.title("Chapter 4: the wire");
        greet(narrator);
        compareVersions(narrator);
        lie(narrator);
        try (var runtime = new RealRuntime("wire-demo")) {
            converse(narrator, runtime);
        }
    }

    private static void greet(Narrator narrator) {
        ByteBuffer stream = ByteBuffer.wrap(HexFormat.of().parseHex(KCAT_GREETING));
        narrator.heading("A stranger says hello");
        narrator.say(
                "These are the first %d bytes that kcat sends to any broker. TCP may deliver them in any pieces:",
                stream.limit());
        var decoder = new FrameDecoder(MAX_FRAME_BYTES);
        var frames = new ArrayList<ByteBuffer>();
        var rows = new ArrayList<List<?>>();
        int start = 0;
        for (int length : List.of(3, 5, 16, 16)) {
            decoder.feed(stream.slice(start, length), frames::add);
            String hex = HexFormat.ofDelimiter(" ").formatHex(stream.array(), start, start + length);
            rows.add(List.of(hex, decoder.bytesHeld(), frames.size()));
            start += length;
        }
        narrator.table(List.of("read", "bytes held", "frames"), rows);

        RequestHeader header = RequestHeader.read(frames.get(0).duplicate());
        narrator.say(
                "The header says that client \"%s\" is sending request %d, for API %d (ApiVersions) in version %d. We"
                        + " speak only versions %s, so we answer in version 0, and say how to ask again:",
                String.valueOf(header.clientId()),
                header.correlationId(),
                header.apiKey(),
                header.apiVersion(),
                ApiVersions.API.versions());
        narrator.show(FrameLabels.ofResponse(ApiVersions.API, 0, unframe(new HollowBroker().answer(frames.get(0)))));
    }

    private static void compareVersions(Narrator narrator) {
        narrator.heading("One request, two versions");
        for (int version : List.of(1, 9)) {
            ByteBuffer frame = metadataFrame(version);
            String kind = Metadata.API.isFlexible(version) ? "flexible" : "classic";
            narrator.say("Metadata version %d is %s, and takes %d bytes after its size:", version, kind, frame.limit());
            narrator.show(FrameLabels.ofRequest(Metadata.API, frame));
        }
    }

    private static void lie(Narrator narrator) {
        narrator.heading("A stranger lies");
        var decoder = new FrameDecoder(MAX_FRAME_BYTES);
        decoder.feed(ByteBuffer.allocate(14).putInt(0, MAX_FRAME_BYTES), frame -> {});
        narrator.say(
                "A frame claims to have %,d bytes, and 10 of them arrive. The decoder sets aside %,d.",
                MAX_FRAME_BYTES, decoder.bytesHeld());

        ByteBuffer frame = metadataFrame(1);
        RequestHeader header = RequestHeader.read(frame);
        frame.putInt(frame.position(), 2_000_000_000);
        narrator.say("The version 1 request comes again, but now claims two billion topics:");
        try {
            narrator.show(List.of("accepted: " + Metadata.API.readRequest(header, frame)));
        } catch (ProtocolException e) {
            narrator.show(List.of(String.valueOf(e.getMessage())));
        }
    }

    private static void converse(Narrator narrator, RealRuntime runtime) {
        Environment world = runtime.environment();
        var broker = new HollowBroker();
        Address address = runtime.submit(() -> world.network().listen(new Address("127.0.0.1", 0), broker::accept))
                .join()
                .address();
        ClientConnection client = runtime.submit(
                        () -> ClientConnection.open(world.loop(), world.network(), address, "demo", TIMEOUT_MILLIS))
                .join();
        var answers = new ArrayList<CompletableFuture<Metadata.Response>>();
        int inFlight = runtime.submit(() -> {
                    TOPICS.forEach(topic -> answers.add(client.send(Metadata.API, askAbout(topic))));
                    int waiting = client.inFlight();
                    return answers.get(answers.size() - 1).thenApply(last -> waiting);
                })
                .join();

        narrator.heading("A conversation");
        narrator.say(
                "A client connects to %s, agrees on versions, and has %d requests in flight before the first answer:",
                address, inFlight);
        var rows = new ArrayList<List<?>>();
        for (int i = 0; i < TOPICS.size(); i++) {
            RequestHeader header = RequestHeader.read(broker.requests().get(i + 1));
            Metadata.TopicResponse answer = answers.get(i).join().topics().get(0);
            String request = "Metadata v" + header.apiVersion() + " for " + TOPICS.get(i);
            rows.add(List.of(header.correlationId(), request, answer.name() + ": " + answer.error()));
        }
        narrator.table(List.of("correlation id", "request", "response matched to it"), rows);

        narrator.heading("What it cannot do yet");
        narrator.say(
                "The server knows no topics, and the client finds %s version of Produce in common with it. The log of"
                        + " chapter 3 is not behind this socket. Chapter 5 puts it there.",
                client.version(Produce.API).isPresent() ? "a" : "no");
    }

    private static Metadata.Request askAbout(String topic) {
        return new Metadata.Request(List.of(new Metadata.TopicRequest(topic)), true, false, false);
    }

    private static ByteBuffer metadataFrame(int version) {
        return unframe(Metadata.API.requestFrame(version, 7, "demo", askAbout(TOPICS.get(0))));
    }

    private static ByteBuffer unframe(List<Chunk> chunks) {
        var decoder = new FrameDecoder(MAX_FRAME_BYTES);
        var frames = new ArrayList<ByteBuffer>();
        chunks.forEach(chunk -> decoder.feed(((Chunk.Bytes) chunk).buffer(), frames::add));
        return frames.get(0);
    }
}
