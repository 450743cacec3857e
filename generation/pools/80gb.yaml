# Seven families for one 80 GB GPU. They take it in turns, and the smaller ones share it.
- vllm/Qwen/Qwen3-32B
- vllm/google/gemma-2-27b-it
- vllm/mistralai/Mistral-Small-24B-Instruct-2501
- vllm/microsoft/phi-4
- {name: vllm/allenai/OLMo-2-0325-32B-Instruct, quantization: fp8_per_tensor}
- vllm/meta-llama/Llama-3.1-8B-Instruct
- vllm/ibm-granite/granite-3.3-8b-instruct
