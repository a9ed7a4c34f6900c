package dev.logwright.lab.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real JVMs, on a class path of one small jar. */
class ClassArchiveTest {
    private static final String FROM_THE_ARCHIVE = Greeter.class.getName() + " source: shared objects file";
    private static final List<String> REHEARSAL = List.of(Greeter.class.getName());

    private Path folder;
    private Path jar;
    private Home home;

    @BeforeEach
    void packJar(@TempDir Path temp) throws IOException {
        folder = temp.resolve("my state");
        // Java 17 archives nothing from a jar with a space in its path.
        jar = temp.resolve("program.jar");
        home = new Home(Files.createDirectory(temp.resolve("my home")));
        String name = Greeter.class.getName().replace('.', '/') + ".class";
        try (var out = new JarOutputStream(Files.newOutputStream(jar));
                InputStream in = Greeter.class.getResourceAsStream("/" + name)) {
            out.putNextEntry(new JarEntry(name));
            in.transferTo(out);
        }
    }

    @Test
    void whatOneJvmLoadedTheNextTakesFromTheArchiveUntilAJarChanges() throws Exception {
        Path obsolete = Files.createFile(Files.createDirectory(folder).resolve("obsolete.jsa"));
        assertThat(run()).contains("hello").doesNotContain(FROM_THE_ARCHIVE);
        Files.writeString(home.directory().resolve("classes.txt"), "@lambda-pro", APPEND);

        assertThat(archive().make(List.of(home, home), REHEARSAL)).isTrue();

        assertThat(run()).contains("hello", FROM_THE_ARCHIVE);
        assertThat(obsolete).doesNotExist();
        assertThat(archive().isWanted()).isFalse();
        assertThat(archive().make(List.of(home), REHEARSAL)).as("made again").isFalse();
        assertThat(archive().jvmOptions(new Classes(List.of("yours"), List.of())))
                .as("with a student's classes")
                .isEmpty();

        Files.setLastModifiedTime(jar, FileTime.fromMillis(0));
        assertThat(archive().isWanted()).isTrue();
        assertThat(run()).contains("hello").doesNotContain(FROM_THE_ARCHIVE);
    }

    @Test
    void anArchiveThatWasCutShortIsPassedOver() throws Exception {
        run();
        archive().make(List.of(home), REHEARSAL);
        try (var archives = Files.newDirectoryStream(folder, "*.jsa");
                var file = FileChannel.open(archives.iterator().next(), WRITE)) {
            file.truncate(file.size() / 10);
        }

        assertThat(run()).contains("hello").doesNotContain(FROM_THE_ARCHIVE);
        assertThat(archive().isWanted()).isTrue();
    }

    @Test
    void aFailureLeavesNoArchiveAndPointsToItsLog() throws IOException {
        Files.writeString(home.directory().resolve("classes.txt"), "@nonsense here\n");

        assertThatThrownBy(() -> archive().make(List.of(home), REHEARSAL))
                .hasMessageEndingWith("Its log is " + folder.resolve("process.log"));
        assertThat(archive().isWanted()).isTrue();
    }

    @Test
    void classesInAFolderAreLeftAsTheyAre() {
        var archive = new ClassArchive(folder, List.of(jar, home.directory()));

        assertThat(archive.isWanted()).isFalse();
        assertThat(archive.jvmOptions(Classes.INHERITED)).isEmpty();
    }

    private ClassArchive archive() {
        return new ClassArchive(folder, List.of(jar));
    }

    /** Returns what the program printed, and where each of its classes came from. */
    private String run() throws Exception {
        List<String> command = new ArrayList<>(Classes.java(archive().jvmOptions(Classes.INHERITED), List.of(jar)));
        command.addAll(List.of("-Xlog:class+load", Greeter.class.getName()));
        Process jvm = new ProcessBuilder(command)
                .directory(home.directory().toFile())
                .redirectErrorStream(true)
                .start();
        String printed = new String(jvm.getInputStream().readAllBytes(), UTF_8);
        assertThat(jvm.waitFor()).as(printed).isZero();
        return printed;
    }

    static final class Greeter {
        private Greeter() {}

        public static void main(String[] args) {
            System.out.println("hello");
        }
    }
}
