package dev.logwright.coordination.admin;

import dev.logwright.broker.network.Exchange;
import dev.logwright.broker.network.Handler;
import dev.logwright.broker.partition.Partition;
import dev.logwright.broker.partition.Partitions;
import dev.logwright.wire.Api;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.message.DescribeLogDirs;
import dev.logwright.wire.message.DescribeLogDirs.DirectoryResponse;
import dev.logwright.wire.message.DescribeLogDirs.PartitionResponse;
import dev.logwright.wire.message.DescribeLogDirs.Request;
import dev.logwright.wire.message.DescribeLogDirs.Response;
import dev.logwright.wire.message.DescribeLogDirs.TopicRequest;
import dev.logwright.wire.message.DescribeLogDirs.TopicResponse;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Gives the size of this broker's replicas, which are all in its one data directory. */
final class DescribeLogDirsHandler implements Handler<Request, Response> {
    /** The lag is counted from the replica's own high watermark, which is never past the end of its log. */
    private static final long NO_LAG = 0;

    private final Partitions partitions;
    private final Path dataDirectory;

    DescribeLogDirsHandler(Partitions partitions, Path dataDirectory) {
        this.partitions = partitions;
        this.dataDirectory = dataDirectory.toAbsolutePath();
    }

    @Override
    public Api<Request, Response> api() {
        return DescribeLogDirs.API;
    }

    @Override
    public CompletableFuture<Response> handle(Request request, Exchange exchange) {
        var wanted = Selection.namedOrAll(request.topics(), TopicRequest::name, TopicRequest::partitions);
        var answers = new ByTopic<PartitionResponse>();
        for (Partition replica : partitions.all()) {
            if (wanted.test(replica.id()) && replica.log().offlineReason().isEmpty()) {
                long size = replica.log().sizeInBytes();
                answers.add(
                        replica.id().topic(), new PartitionResponse(replica.id().partition(), size, NO_LAG, false));
            }
        }
        var directory =
                new DirectoryResponse(ErrorCode.NONE, dataDirectory.toString(), answers.toList(TopicResponse::new));
        return CompletableFuture.completedFuture(new Response(0, List.of(directory)));
    }
}
