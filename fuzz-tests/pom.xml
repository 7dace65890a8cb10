<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.aer1</groupId>
    <artifactId>aer1-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>aer1-fuzz-tests</artifactId>
  <description>Jazzer targets for every reader. The normal build replays their seeds and past findings.</description>

  <properties>
    <maven.deploy.skip>true</maven.deploy.skip>
    <maven.install.skip>true</maven.install.skip>
    <maven.javadoc.skip>true</maven.javadoc.skip>
    <maven.source.skip>true</maven.source.skip>
    <fuzz.enabled>false</fuzz.enabled>
    <fuzz.time>60s</fuzz.time>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.aer1</groupId>
      <artifactId>aer1-cli</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.aer1</groupId>
      <artifactId>aer1-mcp</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.aer1</groupId>
      <artifactId>aer1-test-support</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.code-intelligence</groupId>
      <artifactId>jazzer-junit</artifactId>
      <version>0.30.0</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <skipIfEmpty>true</skipIfEmpty>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <environmentVariables>
            <JAZZER_FUZZ>${fuzz.enabled}</JAZZER_FUZZ>
          </environmentVariables>
          <systemPropertyVariables>
            <!-- Replaying needs no instrumentation, which would take most of its time. -->
            <jazzer.hooks>${fuzz.enabled}</jazzer.hooks>
            <jazzer.instrument>dev.aer1.**</jazzer.instrument>
            <jazzer.max_duration>${fuzz.time}</jazzer.max_duration>
          </systemPropertyVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <!-- Fuzzes the one target that -Dtest names. -->
      <id>fuzz</id>
      <properties>
        <fuzz.enabled>true</fuzz.enabled>
        <argLine/>
      </properties>
    </profile>
  </profiles>
</project>
