package dev.logwright.storage;

import dev.logwright.runtime.Disk;
import dev.logwright.runtime.Environment;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Optional;
import java.util.UUID;

/**
 * What a data directory says of itself, in {@code meta.properties}.
 *
 * @param directoryId given when it joins a cluster, which can then tell it from a new disk of the same broker
 */
record MetaProperties(int brokerId, String clusterId, Optional<UUID> directoryId) {
    private static final String FILE_NAME = "meta.properties";
    private static final String FORMAT_KEY = "logwright.format";
    private static final String FORMAT = "1";
    private static final String DIRECTORY_KEY = "directory.id";

    /** Refuses a directory that this release must not touch. It goes by the plain text, which any format will keep. */
    static void checkFormat(Disk disk, Path root) throws IOException {
        Path file = root.resolve(FILE_NAME);
        String text = disk.exists(file) ? SmallFile.readUnchecked(disk, file) : "";
        Optional<String> format = SmallFile.property(text, FORMAT_KEY);
        boolean kafkas = SmallFile.property(text, "version").isPresent()
                || disk.exists(root.resolve("recovery-point-offset-checkpoint"));
        if (format.isEmpty() && kafkas) {
            throw new StorageException(root + " is a data directory of Apache Kafka, which Logwright cannot take over."
                    + " Set log.dirs to another directory");
        }
        if (format.isPresent() && !format.get().equals(FORMAT)) {
            throw new StorageException(root + " is in format " + format.get() + ", and this release reads only format "
                    + FORMAT + ". Use the newer release that wrote it");
        }
    }

    /** Reads the file, or writes it if the directory is new. */
    static MetaProperties load(Environment environment, Path root, int brokerId) throws IOException {
        MetaProperties meta = read(environment.disk(), root).orElse(null);
        if (meta == null) {
            meta = forNewCluster(brokerId, environment);
            meta.write(environment.disk(), root);
        }
        if (meta.brokerId() != brokerId) {
            throw new StorageException(root + " belongs to broker " + meta.brokerId() + ", and this is broker "
                    + brokerId + ". Set broker.id to " + meta.brokerId() + ", or log.dirs to another directory");
        }
        return meta;
    }

    private static Optional<MetaProperties> read(Disk disk, Path root) throws IOException {
        return SmallFile.read(disk, root.resolve(FILE_NAME))
                .map(text -> new MetaProperties(
                        Integer.parseInt(SmallFile.property(text, "broker.id").orElseThrow()),
                        SmallFile.property(text, "cluster.id").orElseThrow(),
                        SmallFile.property(text, DIRECTORY_KEY).map(UUID::fromString)));
    }

    /** A cluster's id is 16 random bytes in URL-safe Base64, as Kafka's is. */
    private static MetaProperties forNewCluster(int brokerId, Environment environment) {
        var id = new byte[16];
        environment.random().nextBytes(id);
        return new MetaProperties(
                brokerId, Base64.getUrlEncoder().withoutPadding().encodeToString(id), Optional.empty());
    }

    void write(Disk disk, Path root) throws IOException {
        // The directory may be new, and so may its parents. Their names must be durable before anything inside can be.
        for (Path parent = root.getParent(); parent != null; parent = parent.getParent()) {
            try {
                disk.syncDirectory(parent);
            } catch (AccessDeniedException notOurs) {
                break;
            }
        }
        SmallFile.replace(
                disk,
                root.resolve(FILE_NAME),
                FORMAT_KEY + "=" + FORMAT + "\nbroker.id=" + brokerId + "\ncluster.id=" + clusterId
                        + directoryId.map(id -> "\n" + DIRECTORY_KEY + "=" + id).orElse(""));
    }
}
