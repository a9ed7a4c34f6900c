package dev.logwright.clients;

import dev.logwright.runtime.Address;
import dev.logwright.server.process.RunningServer;
import dev.logwright.server.settings.ServerSettings;
import java.nio.file.Path;
import java.util.Map;

/** A real broker for one test, and clients of it. */
final class LocalBroker implements AutoCloseable {
    private final Path directory;
    private RunningServer server;

    LocalBroker(Path directory) {
        this.directory = directory;
        server = start(0);
    }

    Address address() {
        return server.address();
    }

    void restart() {
        server.close();
        server = start(address().port());
    }

    Admin admin(Object... settings) {
        return new Admin(settings(settings));
    }

    Producer<String, String> producer(Object... settings) {
        return new Producer<>(settings(settings), Serializer.string(), Serializer.string());
    }

    Consumer<String, String> consumer(Object... settings) {
        return new Consumer<>(settings(settings), Deserializer.string(), Deserializer.string());
    }

    /** Takes names and values in turn. */
    Map<String, Object> settings(Object... pairs) {
        return AnyCluster.settingsFor(address().toString(), pairs);
    }

    @Override
    public void close() {
        server.close();
    }

    private RunningServer start(int port) {
        return RunningServer.start(new ServerSettings(
                Map.of("listeners", "PLAINTEXT://127.0.0.1:" + port, "log.dirs", directory.toString())));
    }
}
