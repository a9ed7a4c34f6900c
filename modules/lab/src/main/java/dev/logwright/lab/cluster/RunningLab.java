package dev.logwright.lab.cluster;

import dev.logwright.course.check.Workspace;
import dev.logwright.lab.process.ChildJvm;
import dev.logwright.lab.process.ClassArchive;
import dev.logwright.lab.process.Classes;
import dev.logwright.lab.process.LabException;
import dev.logwright.lab.process.NodeProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** A lab that this process has brought up. It ends with this process, unless it is detached. */
public final class RunningLab {
    private static final Duration MARGIN = Duration.ofSeconds(5);
    private static final List<String> JVM_OPTIONS = List.of("-Xmx256m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1");

    /** Where Linux has this, it takes the lab out of reach of the Ctrl-C and hang-up meant for a terminal's job. */
    private static final Path NEW_SESSION = Path.of("/usr/bin/setsid");

    private final ChildJvm supervisor;
    private final LabStatus atStart;

    private RunningLab(ChildJvm supervisor, LabStatus atStart) {
        this.supervisor = supervisor;
        this.atStart = atStart;
    }

    static RunningLab launch(LabDirectory directory, Orders orders, Consumer<String> onNews)
            throws IOException, InterruptedException {
        List<String> command = new ArrayList<>();
        if (Files.isExecutable(NEW_SESSION)) {
            command.add(NEW_SESSION.toString());
        }
        List<String> options = new ArrayList<>(JVM_OPTIONS);
        options.addAll(ClassArchive.OF_THIS_JVM.jvmOptions(Classes.INHERITED));
        // So that it finds the same archive for its own children.
        options.add("-Dlogwright.root=" + Workspace.currentRoot());
        command.addAll(Classes.INHERITED.command(
                options, Supervisor.class, List.of(directory.path().toString())));
        ChildJvm supervisor = ChildJvm.launch("the lab's supervisor", directory.supervisor(), command, onNews);
        supervisor.tell(Json.write(orders));
        String status = supervisor.awaitReady(NodeProcess.START_PATIENCE.plus(MARGIN));
        return new RunningLab(supervisor, Json.read(status, LabStatus.class));
    }

    /** Returns the lab as it was when it came up. */
    public LabStatus atStart() {
        return atStart;
    }

    /** Leaves the lab running until {@link Lab#down}. */
    public void detach() {
        supervisor.release();
    }

    /** Ends the lab, and waits until its processes are gone. */
    public void stop() {
        supervisor.stop(Supervisor.SHUTDOWN_GRACE.plus(MARGIN));
    }

    /** Returns when the lab has been taken down, and throws if it ends in any other way. */
    public void awaitEnd() throws LabException, InterruptedException {
        int status = supervisor.process().waitFor();
        if (status != 0) {
            throw new LabException("the lab's supervisor ended with exit status " + status
                    + ", and the brokers stop with it. " + supervisor.seeLog());
        }
    }
}
