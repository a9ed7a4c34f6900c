package dev.logwright.clients.internal;

import dev.logwright.runtime.Chunk;
import dev.logwright.runtime.Connection;
import dev.logwright.runtime.Network;
import dev.logwright.storage.record.BatchHeader;
import dev.logwright.storage.record.RecordBatch;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.FrameDecoder;
import dev.logwright.wire.RequestHeader;
import dev.logwright.wire.connection.Handshake;
import dev.logwright.wire.message.Fetch;
import dev.logwright.wire.message.InitProducerId;
import dev.logwright.wire.message.ListOffsets;
import dev.logwright.wire.message.Metadata;
import dev.logwright.wire.message.Produce;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** One broker of a {@link MockCluster}. It serves only the partitions that it leads. */
final class MockBroker {
    private final MockCluster cluster;
    private final int id;
    private final Network.Listener listener;
    private final List<Connection> connections = new ArrayList<>();

    MockBroker(MockCluster cluster, int id) {
        this.cluster = cluster;
        this.id = id;
        listener = cluster.environment
                .network()
                .listen(MockCluster.address(id), this::accept)
                .join();
    }

    void stop() {
        listener.close();
        connections.forEach(Connection::close);
    }

    private void accept(Connection connection) {
        connections.add(connection);
        var frames = new FrameDecoder(Integer.MAX_VALUE);
        connection.start(new Connection.Receiver() {
            @Override
            public void onBytes(ByteBuffer bytes) {
                frames.feed(bytes, frame -> serve(connection, RequestHeader.read(frame), frame));
            }

            @Override
            public void onClosed() {}
        });
    }

    private void serve(Connection connection, RequestHeader header, ByteBuffer body) {
        int key = header.apiKey();
        if (key == Produce.API.key()) {
            cluster.produceRequests++;
        }
        if (cluster.silent) {
            return;
        }
        if (key == Produce.API.key()) {
            produce(connection, header, Produce.API.readRequest(header, body));
        } else if (key == Fetch.API.key()) {
            Fetch.Request request = Fetch.API.readRequest(header, body);
            boolean idle = read(request).stream()
                    .allMatch(each ->
                            each.error() == ErrorCode.NONE && each.records().size() == 0);
            cluster.loop.schedule(idle ? request.maxWaitMs() : 0, () -> {
                var topic = new Fetch.TopicResponse(MockCluster.TOPIC, read(request));
                reply(
                        connection,
                        Fetch.API.responseFrame(header, new Fetch.Response(0, ErrorCode.NONE, 0, List.of(topic))));
            });
        } else if (key == ListOffsets.API.key()) {
            reply(connection, ListOffsets.API.responseFrame(header, find(ListOffsets.API.readRequest(header, body))));
        } else if (key == InitProducerId.API.key()) {
            var given = new InitProducerId.Response(0, ErrorCode.NONE, cluster.producerIds++, (short) 0);
            reply(connection, InitProducerId.API.responseFrame(header, given));
        } else if (key == Metadata.API.key()) {
            reply(
                    connection,
                    Metadata.API.responseFrame(header, cluster.describe(Metadata.API.readRequest(header, body))));
        } else {
            reply(
                    connection,
                    Handshake.reply(
                            header,
                            List.of(Produce.API, Fetch.API, ListOffsets.API, Metadata.API, InitProducerId.API)));
        }
    }

    private void produce(Connection connection, RequestHeader header, Produce.Request request) {
        List<Produce.PartitionRequest> batches = request.topics().get(0).partitions();
        cluster.produceSizes.add(
                batches.stream().mapToInt(each -> each.records().size()).sum());
        List<Produce.PartitionResponse> answers =
                batches.stream().map(this::append).toList();
        boolean hangUp = answers.stream()
                .map(Produce.PartitionResponse::error)
                .anyMatch(
                        error -> request.acks() == 0 ? error != ErrorCode.NONE : error == ErrorCode.NETWORK_EXCEPTION);
        if (hangUp) {
            connection.close();
        } else if (request.acks() != 0) {
            var topic = new Produce.TopicResponse(MockCluster.TOPIC, answers);
            reply(connection, Produce.API.responseFrame(header, new Produce.Response(List.of(topic), 0)));
        }
    }

    private Produce.PartitionResponse append(Produce.PartitionRequest request) {
        ErrorCode error = leadership(request.index());
        if (error == ErrorCode.NONE && !cluster.produceFaults.isEmpty()) {
            error = cluster.produceFaults.removeFirst();
        }
        long offset = -1;
        if (error == ErrorCode.NONE || error == ErrorCode.NETWORK_EXCEPTION) {
            MockPartition log = cluster.partition(request.index());
            RecordBatch batch = RecordBatch.of(((Chunk.Bytes) request.records()).buffer());
            Optional<BatchHeader> original = log.originalOf(batch.header());
            if (original.isPresent()) {
                offset = original.get().baseOffset();
            } else if (log.isInSequence(batch.header())) {
                offset = log.append(batch);
            } else if (error == ErrorCode.NONE) {
                error = ErrorCode.OUT_OF_ORDER_SEQUENCE_NUMBER;
            }
        }
        return new Produce.PartitionResponse(request.index(), error, offset, -1, 0);
    }

    private List<Fetch.PartitionResponse> read(Fetch.Request request) {
        var answers = new ArrayList<Fetch.PartitionResponse>();
        int used = 0;
        for (Fetch.PartitionRequest wanted : request.topics().get(0).partitions()) {
            MockPartition log = cluster.partition(wanted.index());
            ErrorCode error = leadership(wanted.index());
            if (error == ErrorCode.NONE && wanted.currentLeaderEpoch() > log.leaderEpoch) {
                error = ErrorCode.UNKNOWN_LEADER_EPOCH;
            }
            if (error == ErrorCode.NONE && (wanted.fetchOffset() < log.start() || wanted.fetchOffset() > log.end())) {
                error = ErrorCode.OFFSET_OUT_OF_RANGE;
            }
            Chunk records = error == ErrorCode.NONE
                    ? Chunk.of(log.read(wanted.fetchOffset(), wanted.maxBytes(), used == 0))
                    : Chunk.EMPTY;
            used += records.size();
            answers.add(new Fetch.PartitionResponse(wanted.index(), error, log.end(), log.end(), 0, null, records));
        }
        return answers;
    }

    private ListOffsets.Response find(ListOffsets.Request request) {
        ListOffsets.PartitionRequest wanted =
                request.topics().get(0).partitions().get(0);
        MockPartition log = cluster.partition(wanted.index());
        long offset = wanted.timestamp() == ListOffsets.EARLIEST ? log.start() : log.end();
        var answer = new ListOffsets.PartitionResponse(
                wanted.index(), leadership(wanted.index()), -1, offset, log.leaderEpoch);
        return new ListOffsets.Response(0, List.of(new ListOffsets.TopicResponse(MockCluster.TOPIC, List.of(answer))));
    }

    private ErrorCode leadership(int partition) {
        return cluster.partition(partition).leader == id ? ErrorCode.NONE : ErrorCode.NOT_LEADER_OR_FOLLOWER;
    }

    private static void reply(Connection connection, List<Chunk> frame) {
        var unused = connection.send(frame);
    }
}
