package dev.logwright.examples.connect;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.connect.cli.ConnectStandalone;
import org.apache.kafka.connect.runtime.Connect;
import org.apache.kafka.connect.runtime.Herder;
import org.apache.kafka.connect.runtime.rest.entities.ConnectorInfo;
import org.apache.kafka.connect.util.FutureCallback;

/**
 * A worker with two connectors: one follows {@code app.log} into the topic {@code app-log}, and one appends that topic to
 * {@code copy.log}. The first keeps its place in a file, and the second as a consumer group's offsets.
 */
public final class FollowLog {
    private static final String TEXT = "org.apache.kafka.connect.storage.StringConverter";

    private FollowLog() {}

    /** Takes the brokers' addresses, and runs in the working folder until Enter is pressed. */
    public static void main(String[] args) throws IOException, InterruptedException, ExecutionException {
        Connect<?> worker = start(args[0], Path.of("").toAbsolutePath());
        System.out.println("Following app.log through 'app-log' into copy.log. Press Enter to stop.");
        System.in.read();
        worker.stop();
    }

    static Connect<?> start(String bootstrap, Path folder) throws InterruptedException, ExecutionException {
        Connect<?> worker = new ConnectStandalone()
                .startConnect(new HashMap<>(Map.of(
                        "bootstrap.servers",
                        bootstrap,
                        "key.converter",
                        TEXT,
                        "value.converter",
                        TEXT,
                        "offset.storage.file.filename",
                        folder.resolve("connect.offsets").toString(),
                        // By default Connect's REST API would listen on every interface.
                        "listeners",
                        "http://127.0.0.1:0",
                        "plugin.discovery",
                        "service_load")));
        add(
                worker.herder(),
                Map.of(
                        "name", "follow",
                        "connector.class", "FileStreamSource",
                        "file", folder.resolve("app.log").toString(),
                        "topic", "app-log"));
        add(
                worker.herder(),
                Map.of(
                        "name", "copy",
                        "connector.class", "FileStreamSink",
                        "file", folder.resolve("copy.log").toString(),
                        "topics", "app-log"));
        return worker;
    }

    private static void add(Herder herder, Map<String, String> connector)
            throws InterruptedException, ExecutionException {
        var added = new FutureCallback<Herder.Created<ConnectorInfo>>();
        herder.putConnectorConfig(connector.get("name"), connector, false, added);
        added.get();
    }
}
