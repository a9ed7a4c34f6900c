<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.logwright</groupId>
    <artifactId>logwright</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>logwright-exercises</artifactId>
  <packaging>pom</packaging>
  <description>
    The student's classes and their tests. Idle unless the student profile is on, so that a half-written exercise never
    breaks the build: mvn -Pstudent -pl exercises/01-queue -am test
  </description>

  <modules>
    <module>01-queue</module>
    <module>02-pubsub</module>
    <module>03-storage</module>
    <module>04-wire</module>
    <module>05-broker</module>
    <module>06-coordination</module>
    <module>07-replication</module>
    <module>08-groups</module>
    <module>09-clients</module>
    <module>10-semantics</module>
  </modules>

  <properties>
    <exercises.active>false</exercises.active>
    <!-- A phase, because maven.test.skip would make an IDE drop the test folder. -->
    <exercises.testCompilePhase>none</exercises.testCompilePhase>
    <maven.main.skip>true</maven.main.skip>
    <skipTests>true</skipTests>
    <maven.compiler.parameters>true</maven.compiler.parameters>
    <maven.install.skip>true</maven.install.skip>
    <!-- solutions/pom.xml lints these files. -->
    <spotless.skip>true</spotless.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.logwright</groupId>
      <artifactId>logwright-testkit</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-enforcer-plugin</artifactId>
        <executions>
          <!-- Whoever builds exercises without the rest meant to test them, and must not be told BUILD SUCCESS. -->
          <execution>
            <id>idle-only-in-the-whole-build</id>
            <goals>
              <goal>enforce</goal>
            </goals>
            <configuration>
              <skip>${exercises.active}</skip>
              <rules>
                <requireProperty>
                  <property>session.projects</property>
                  <regex>.*:logwright-solutions:.*</regex>
                  <regexMessage>No exercise was tested, because the student profile is off. In the top folder, run: mvn -Pstudent -pl exercises/01-queue -am test</regexMessage>
                </requireProperty>
              </rules>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <id>default-testCompile</id>
            <phase>${exercises.testCompilePhase}</phase>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <skipIfEmpty>true</skipIfEmpty>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>student</id>
      <properties>
        <exercises.active>true</exercises.active>
        <exercises.testCompilePhase>test-compile</exercises.testCompilePhase>
        <maven.main.skip>false</maven.main.skip>
        <skipTests>false</skipTests>
      </properties>
    </profile>
  </profiles>
</project>
