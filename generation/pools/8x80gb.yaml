# Seven families for eight 80 GB GPUs. Each takes the GPUs in turn, split as far as its attention heads allow.
# To keep them all loaded at once, serve each with `vllm serve` and name it openai/…; see docs/servers.md.
- {name: vllm/meta-llama/Llama-3.3-70B-Instruct, tensor_parallel: 8}
- {name: vllm/Qwen/Qwen2.5-72B-Instruct, tensor_parallel: 8}
- {name: vllm/google/gemma-2-27b-it, tensor_parallel: 8}
- {name: vllm/mistralai/Mistral-Small-24B-Instruct-2501, tensor_parallel: 8}
- {name: vllm/allenai/OLMo-2-0325-32B-Instruct, tensor_parallel: 8}
- {name: vllm/microsoft/phi-4, tensor_parallel: 2}
- {name: vllm/ibm-granite/granite-3.3-8b-instruct, tensor_parallel: 8}
