# Values for the chart gha-runner-scale-set of Actions Runner Controller: one GPU for each job.
# Set githubConfigUrl and the image; docs/hosting.md#runners has the steps.
githubConfigUrl: https://github.com/OWNER/REPOSITORY
githubConfigSecret: lacuna-github-app

# This is the label to give in lacuna.yml.
runnerScaleSetName: lacuna-gpu
minRunners: 0
maxRunners: 8

# No containerMode: the chart's own Docker sidecar cannot pass a GPU on.
template:
  spec:
    runtimeClassName: nvidia
    tolerations:
      - key: nvidia.com/gpu
        operator: Exists
        effect: NoSchedule
    containers:
      - name: runner
        # Built from runners/image/Dockerfile.
        image: YOUR-REGISTRY/lacuna-runner:TAG
        command: [bash, /opt/lacuna/start-pod.sh]
        securityContext:
          # For the Docker engine. Agents and tasks run only in its containers, which are not.
          privileged: true
        env:
          # Sandboxes bind-mount folders under this path, so the engine must see it too.
          - name: LACUNA_CACHE
            value: /var/cache/lacuna
          # Refuses a pull request's own workflow, the one-step kind too. Keep it if forks can open one.
          - name: ACTIONS_RUNNER_HOOK_JOB_STARTED
            value: /opt/lacuna/pod-job-started.sh
        resources:
          requests:
            cpu: 4
            memory: 16Gi
            ephemeral-storage: 100Gi
          limits:
            nvidia.com/gpu: 1
        volumeMounts:
          - name: cache
            mountPath: /var/cache/lacuna
          - name: docker
            mountPath: /var/lib/docker
    volumes:
      - name: cache
        emptyDir: {}
      - name: docker
        emptyDir: {}
