<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <!-- No parent: importing this must not pin the versions of anyone else's libraries. -->
  <groupId>dev.aer1</groupId>
  <artifactId>aer1-bom</artifactId>
  <version>0.2.0</version>
  <packaging>pom</packaging>
  <description>Keeps the AER-1 artifacts at one version.</description>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>dev.aer1</groupId>
        <artifactId>aer1-model</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.aer1</groupId>
        <artifactId>aer1-canonical</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.aer1</groupId>
        <artifactId>aer1-verify</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.aer1</groupId>
        <artifactId>aer1-journal</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.aer1</groupId>
        <artifactId>aer1-client</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.aer1</groupId>
        <artifactId>aer1-mcp</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.aer1</groupId>
        <artifactId>aer1-postgres</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.aer1</groupId>
        <artifactId>aer1-search</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.aer1</groupId>
        <artifactId>aer1-server</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.aer1</groupId>
        <artifactId>aer1-adapter-support</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.aer1</groupId>
        <artifactId>aer1-langchain4j</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.aer1</groupId>
        <artifactId>aer1-spring-ai</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <build>
    <pluginManagement>
      <plugins>
        <!-- Maven looks up "spotless:apply" in the build's first project, which is this one. -->
        <plugin>
          <groupId>com.diffplug.spotless</groupId>
          <artifactId>spotless-maven-plugin</artifactId>
          <version>3.11.0</version>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>
</project>
