package dev.logwright.broker.catalog;

import dev.logwright.runtime.Disk;
import dev.logwright.storage.SmallFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.UUID;

/**
 * A single broker's topics on disk, one to a line, with the id, the number of partitions and any settings:
 *
 * <pre>
 * topic orders 5e1f0c1a-8d0e-4b56-9c1d-2f6a7b3c4d5e 3 retention.ms=60000
 * deleted drafts 0b9d7c52-61aa-4f0e-b3c8-91e2d4a5f607 1
 * </pre>
 *
 * @param deleted those that the last change deleted, in case the broker died before it had removed their logs
 */
public record CatalogFile(Collection<Topic> topics, Collection<Topic> deleted) {
    public static final String NAME = "topics.catalog";

    private static final String LIVE = "topic";
    private static final String DELETED = "deleted";

    public static Optional<CatalogFile> read(Disk disk, Path directory, int brokerId) throws IOException {
        return SmallFile.read(disk, directory.resolve(NAME)).map(text -> {
            var file = new CatalogFile(new ArrayList<>(), new ArrayList<>());
            text.lines()
                    .map(line -> List.of(line.split(" ")))
                    .forEach(words ->
                            (words.get(0).equals(LIVE) ? file.topics : file.deleted).add(topic(words, brokerId)));
            return file;
        });
    }

    /**
     * Replaces the file. After an {@code IOException} the old one still stands. If there is no telling which will be
     * found after a crash, this throws {@link IllegalStateException}: the broker must not go on taking records for a
     * topic that it may have deleted.
     */
    void write(Disk disk, Path directory) throws IOException {
        var lines = new StringJoiner("\n");
        topics.forEach(topic -> lines.add(line(LIVE, topic)));
        deleted.forEach(topic -> lines.add(line(DELETED, topic)));
        Path next = directory.resolve(NAME + ".next");
        SmallFile.replace(disk, next, lines.toString());
        disk.rename(next, directory.resolve(NAME));
        try {
            disk.syncDirectory(directory);
        } catch (IOException e) {
            throw new IllegalStateException("cannot tell whether " + NAME + " was saved", e);
        }
    }

    private static String line(String kind, Topic topic) {
        var words = new StringJoiner(" ");
        words.add(kind).add(topic.name()).add(topic.id().toString());
        words.add(Integer.toString(topic.partitions().size()));
        topic.settings().forEach((name, value) -> words.add(name + "=" + value));
        return words.toString();
    }

    private static Topic topic(List<String> words, int brokerId) {
        var settings = new TreeMap<String, String>();
        for (String setting : words.subList(4, words.size())) {
            int equals = setting.indexOf('=');
            settings.put(setting.substring(0, equals), setting.substring(equals + 1));
        }
        var partitions = Collections.nCopies(Integer.parseInt(words.get(3)), Placement.on(List.of(brokerId)));
        return new Topic(words.get(1), UUID.fromString(words.get(2)), partitions, settings);
    }
}
