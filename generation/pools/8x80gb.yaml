# Seven families for eight 80 GB GPUs, all loaded at once. The two largest take two GPUs each, and the two smallest
# share one.
- {name: vllm/meta-llama/Llama-3.3-70B-Instruct, tensor_parallel: 2, gpu_memory_utilization: 0.95}
- {name: vllm/Qwen/Qwen2.5-72B-Instruct, tensor_parallel: 2, gpu_memory_utilization: 0.95}
- vllm/google/gemma-2-27b-it
- vllm/mistralai/Mistral-Small-24B-Instruct-2501
- vllm/allenai/OLMo-2-0325-32B-Instruct
- vllm/microsoft/phi-4
- vllm/ibm-granite/granite-3.3-8b-instruct
